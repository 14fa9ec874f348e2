package io.tickbus.bench.onethread;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.ai.msg.MessageDispatcher;
import com.google.common.eventbus.AllowConcurrentEvents;
import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.TopicBatch;
import io.tickbus.bench.Hit;
import io.tickbus.bench.NamedPayload;
import io.tickbus.bench.Payload;
import io.tickbus.bench.Workload;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import net.engio.mbassy.listener.Handler;
import net.engio.mbassy.listener.References;
import org.agrona.collections.Long2ObjectHashMap;

/** A contender that delivers to single entities. */
public abstract class World {
    abstract void post(int entity);

    void drain() {}

    void add(Entity entity) {}

    void remove(Entity entity) {}

    /** The game keeps each living entity in {@code living[slot(living, id)]}. */
    static World open(String contender, Entity[] living) {
        return switch (contender) {
            case "tickbus" -> new Tickbus();
            case "tickbus-topic-batch" -> new TickbusBatched();
            case "tickbus-array" -> new TickbusWithArray(living);
            case "gdx-ai" -> new GdxAi(living);
            case "queue-map" -> new QueueAndMap();
            case "hash-map" -> new BareMap();
            default -> new BehindPeer(contender);
        };
    }

    /** The array's length is a power of two, since a division would cost as much as some deliveries. */
    static int slot(Entity[] living, int id) {
        return id & (living.length - 1);
    }

    private static class Tickbus extends World {
        final Bus bus = Bus.create();
        final Inbox inbox = bus.openInbox("main");

        @Override
        void post(int entity) {
            Hit.draft(bus, entity).post();
        }

        @Override
        void drain() {
            inbox.drain();
        }

        @Override
        void add(Entity entity) {
            entity.subscription = inbox.subscribe(Hit.TOPIC, entity.id, entity::onHit);
        }

        @Override
        void remove(Entity entity) {
            requireNonNull(entity.subscription).close();
        }
    }

    private static class TickbusBatched extends Tickbus {
        private final TopicBatch<Hit> batch = bus.newBatch(Hit.TOPIC, Workload.BATCH);

        @Override
        final void post(int entity) {
            Hit.add(batch, entity);
        }

        @Override
        final void drain() {
            batch.flush();
            inbox.drain();
        }
    }

    /** One subscription, which finds the entity in the game's own array, as gdx-ai's sender does. */
    private static final class TickbusWithArray extends TickbusBatched {
        TickbusWithArray(Entity[] living) {
            inbox.subscribe(Hit.TOPIC, m -> living[slot(living, (int) m.target())].onHit(m));
        }

        @Override
        void add(Entity entity) {}

        @Override
        void remove(Entity entity) {}
    }

    /** gdx-ai addresses by reference: the sender holds the receiver, and nothing is registered or looked up. */
    private static final class GdxAi extends World {
        private final MessageDispatcher dispatcher = new MessageDispatcher();
        private final Payload payload = new Payload();
        private final Entity[] living;

        GdxAi(Entity[] living) {
            this.living = living;
        }

        @Override
        void post(int entity) {
            payload.fill(Hit.ID, entity);
            dispatcher.dispatchMessage(null, living[slot(living, entity)], Hit.ID, payload);
        }
    }

    /** What a game without a bus would write: a queue of message objects, and a {@code HashMap} of handlers. */
    private static final class QueueAndMap extends World {
        private final ArrayDeque<Hit> queue = new ArrayDeque<>();
        private final Map<Long, Consumer<Payload>> handlers = new HashMap<>();

        @Override
        void post(int entity) {
            queue.add(new Hit(entity));
        }

        @Override
        void drain() {
            for (Hit message; (message = queue.poll()) != null; ) {
                requireNonNull(handlers.get(message.entity)).accept(message);
            }
        }

        @Override
        void add(Entity entity) {
            handlers.put((long) entity.id, entity::onPayload);
        }

        @Override
        void remove(Entity entity) {
            handlers.remove((long) entity.id);
        }
    }

    private abstract static class Mapped extends World {
        private final Long2ObjectHashMap<Consumer<Payload>> handlers = new Long2ObjectHashMap<>();

        @Override
        final void add(Entity entity) {
            handlers.put(entity.id, entity::onPayload);
        }

        @Override
        final void remove(Entity entity) {
            handlers.remove(entity.id);
        }

        final void route(Payload message) {
            requireNonNull(handlers.get(message.entity)).accept(message);
        }
    }

    /** No bus: one look-up in a map with primitive keys, and a call. */
    private static final class BareMap extends Mapped {
        private final Payload payload = new Payload();

        @Override
        void post(int entity) {
            payload.fill(Hit.ID, entity);
            route(payload);
        }
    }

    /** A bus with no addressing gets one subscriber with a map, in place of a broadcast to every entity. */
    @net.engio.mbassy.listener.Listener(references = References.Strong)
    public static final class BehindPeer extends Mapped implements Listener {
        private static final int COMBAT_STARTED = 0;

        private final FrameBus bus;

        BehindPeer(String contender) {
            bus = Peers.open(contender, List.of(this));
        }

        @Override
        void post(int entity) {
            bus.post(COMBAT_STARTED, entity);
        }

        @Override
        void drain() {
            bus.drain();
        }

        @Override
        public List<Integer> topics() {
            return List.of(COMBAT_STARTED);
        }

        @Override
        public void onMessage(Payload message) {
            route(message);
        }

        @Override
        public void onNotify(NamedPayload message) {
            if (message.name.equals(Game.NAMES[COMBAT_STARTED])) {
                route(message);
            }
        }

        @org.greenrobot.eventbus.Subscribe
        @com.google.common.eventbus.Subscribe
        @AllowConcurrentEvents
        @Handler
        public void onEvent(Game.CombatStarted event) {
            route(event);
        }
    }
}
