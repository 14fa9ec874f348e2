package io.tickbus.bench.onethread;

import com.badlogic.gdx.ai.DefaultTimepiece;
import com.badlogic.gdx.ai.GdxAI;
import com.badlogic.gdx.ai.msg.MessageDispatcher;
import com.badlogic.gdx.ai.msg.Telegram;
import com.badlogic.gdx.utils.Pool;
import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.bench.Checksum;
import io.tickbus.bench.Hit;
import io.tickbus.bench.Payload;
import io.tickbus.bench.Workload;

/** A contender with delayed messages. Its handler adds the tick to what it reads, so an early or late one shows. */
abstract class Scheduler {
    int now;
    long sum;

    /** Keeps the new timer's handle in {@code slot}, for {@link #cancel}. */
    abstract void schedule(int slot, int entity, int delay);

    abstract void cancel(int slot);

    /** Moves on by one tick and delivers what has come due. */
    abstract void tick();

    static Scheduler open(String contender, int slots) {
        return switch (contender) {
            case "tickbus" -> new Tickbus(slots);
            case "gdx-ai" -> new GdxAi(slots);
            default -> throw Workload.unknown("contender", contender);
        };
    }

    final void add(long entity, float x, float y, float z) {
        sum += now + Checksum.of(entity, x, y, z);
    }

    private static final class Tickbus extends Scheduler {
        private final Bus bus = Bus.create();
        private final Inbox inbox = bus.openInbox("main");
        private final Timeline timeline = bus.newTimeline();
        private final long[] timers;

        Tickbus(int slots) {
            timers = new long[slots];
            inbox.subscribe(Hit.TOPIC, m -> add(m.target(), m.get(Hit.X), m.get(Hit.Y), m.get(Hit.Z)));
        }

        @Override
        void schedule(int slot, int entity, int delay) {
            timers[slot] = Hit.draft(bus, entity).postAfter(timeline, delay);
        }

        @Override
        void cancel(int slot) {
            timeline.cancel(timers[slot]);
        }

        @Override
        void tick() {
            now++;
            timeline.advance(1);
            inbox.drain();
        }
    }

    /** gdx-ai cannot take back one telegram, so its pooled payload is marked and the listener passes over it. */
    private static final class GdxAi extends Scheduler {
        private static final int CANCELLED = -1;
        private static final int LAST_EXACT_FLOAT = 1 << 24;

        private final MessageDispatcher dispatcher = new MessageDispatcher();
        private final DefaultTimepiece clock = new DefaultTimepiece();
        private final Payload[] timers;
        private final Pool<Payload> pool = new Pool<>() {
            @Override
            protected Payload newObject() {
                return new Payload();
            }
        };

        GdxAi(int slots) {
            timers = new Payload[slots];
            GdxAI.setTimepiece(clock);
            dispatcher.addListener(this::receive, Hit.ID);
        }

        @Override
        void schedule(int slot, int entity, int delay) {
            Payload payload = pool.obtain();
            payload.fill(Hit.ID, entity);
            timers[slot] = payload;
            dispatcher.dispatchMessage((float) delay, Hit.ID, payload);
        }

        @Override
        void cancel(int slot) {
            timers[slot].topic = CANCELLED;
        }

        @Override
        void tick() {
            if (++now == LAST_EXACT_FLOAT) {
                throw new IllegalStateException(
                        "gdx-ai's float clock cannot count past " + now + "; run for less time");
            }
            clock.update(1);
            dispatcher.update();
        }

        private boolean receive(Telegram telegram) {
            Payload payload = (Payload) telegram.extraInfo;
            if (payload.topic != CANCELLED) {
                add(payload.entity, payload.x, payload.y, payload.z);
            }
            pool.free(payload);
            return true;
        }
    }
}
