package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A call that an {@link OutOfMemoryError} or a {@link StackOverflowError} may cut short, on a bus of its own. The call
 * must have taken effect whole, or else take effect when it is repeated, and the bus must work afterwards.
 */
final class Mishap {
    private static final int MEMBERS = 20;

    static final Map<String, Consumer<Mishap>> ALL = new LinkedHashMap<>();

    static {
        ALL.put("drain with a new subscription", Mishap::drainWithANewSubscription);
        ALL.put("drain of a busy topic", Mishap::drainOfABusyTopic);
        ALL.put("subscribe", m -> m.subscribe(scope -> scope.subscribe(Pong.TOPIC, m.pongs)));
        ALL.put("subscribe to a target", m -> m.subscribe(scope -> scope.subscribe(Pong.TOPIC, 7, m.pongs)));
        ALL.put("subscribe to all", m -> m.subscribe(scope -> scope.subscribeAll(7, m.anything)));
        ALL.put("close a subscription", Mishap::closeASubscription);
        ALL.put("close a scope", m -> m.close(m.inbox.newScope()));
        ALL.put("close an inbox", m -> m.close(m.bus.openInbox("closing")));
        ALL.put("disable", m -> m.setEnabled(false));
        ALL.put("enable", m -> m.setEnabled(true));
        ALL.put("own", Mishap::own);
        ALL.put("open an inbox", Mishap::openAnInbox);
        ALL.put("grow", Mishap::grow);
        ALL.put("schedule", Mishap::schedule);
        ALL.put("cancel a target's timers", Mishap::cancelTimers);
        ALL.put("pause", Mishap::pause);
        ALL.put("resume", Mishap::resume);
        ALL.put("dispatch", Mishap::dispatch);
        ALL.put("subscribe to retained values", Mishap::subscribeRetained);
        ALL.put("drain that notes retained values", Mishap::retain);
        ALL.put("drain that sorts for another inbox", Mishap::sort);
        ALL.put("declare", Mishap::declare);
    }

    private static int topics;

    private final Bus bus = Bus.builder()
            .capacity(4)
            .maxCapacity(Integer.highestOneBit(2 * Ping.HOT))
            .build();
    private final Inbox inbox = bus.openInbox("game");
    private final boolean onStack;
    private final Handler<Pong> pongs = m -> this.calls++;
    private final AnyHandler anything = m -> this.calls++;
    private int calls;
    private int pings;
    private boolean returned;
    private Runnable call;
    private Runnable check;

    Mishap(Consumer<Mishap> kind, boolean onStack) {
        this.onStack = onStack;
        inbox.subscribe(Ping.TOPIC, m -> pings++);
        kind.accept(this);
    }

    void attempt() {
        call.run();
        returned = true;
    }

    void verify() {
        check.run();
        inbox.drain();
        pings = 0;
        for (int i = 0; i < 8; i++) {
            assertThat(Ping.draft(bus, i).tryPost())
                    .as("nothing holds the ring")
                    .isTrue();
            inbox.drain();
        }
        assertThat(pings).as("calls of a bystander").isEqualTo(8);
        bus.close();
    }

    private void repeatIfCutShort() {
        if (!returned) {
            call.run();
        }
    }

    private int callsForOnePong() {
        inbox.drain();
        calls = 0;
        bus.begin(Pong.TOPIC).to(7).post();
        inbox.drain();
        return calls;
    }

    private void fillWithSubscriptions(Scope scope) {
        for (int i = 0; i < MEMBERS; i++) {
            Scope child = scope.newScope(i % 3);
            child.subscribe(Pong.TOPIC, pongs);
            child.subscribe(Pong.TOPIC, 7, pongs);
            child.subscribe(Pong.TOPIC, 100 + i, pongs);
        }
    }

    private void drainWithANewSubscription() {
        Subscription pending = inbox.subscribe(Pong.TOPIC, pongs);
        inbox.subscribe(Pong.TOPIC, 7, pongs);
        Ping.post(bus, 0, 1);
        call = inbox::drain;
        check = () -> {
            pending.close();
            inbox.subscribe(Pong.TOPIC, pongs);
            assertThat(callsForOnePong()).isEqualTo(2);
        };
    }

    private void drainOfABusyTopic() {
        Ping.post(bus, 0, Ping.HOT);
        call = inbox::drain;
        check = () -> {
            inbox.drain();
            // With no stack left the call of a handler can itself overflow, which is that handler's failure.
            assertThat(pings).isBetween(onStack ? Ping.HOT - 1 : Ping.HOT, Ping.HOT);
        };
    }

    private void subscribe(Consumer<Scope> subscribe) {
        fillWithSubscriptions(inbox);
        Scope level = inbox.newScope(1);
        call = () -> subscribe.accept(level);
        check = () -> {
            int before = callsForOnePong();
            assertThat(before - 2 * MEMBERS).as("calls of it").isEqualTo(returned ? 1 : 0);
            call.run();
            assertThat(callsForOnePong()).isEqualTo(before + 1);
            level.close();
            assertThat(callsForOnePong()).isEqualTo(2 * MEMBERS);
        };
    }

    private void closeASubscription() {
        fillWithSubscriptions(inbox);
        call = inbox.subscribe(Pong.TOPIC, 7, pongs)::close;
        check = () -> {
            repeatIfCutShort();
            assertThat(callsForOnePong()).isEqualTo(2 * MEMBERS);
        };
    }

    private void close(Scope level) {
        int[] closes = new int[MEMBERS];
        fillWithSubscriptions(level);
        for (int i = 0; i < MEMBERS; i++) {
            int resource = i;
            (i % 2 == 0 ? level.newScope() : level.own(inbox.newScope())).own(() -> closes[resource]++);
        }
        inbox.subscribe(Pong.TOPIC, 7, pongs);
        call = level::close;
        check = () -> {
            repeatIfCutShort();
            assertThat(callsForOnePong()).isOne();
            assertThat(bus.stats().inboxes()).hasSize(1);
            // With no stack left the call of a resource can itself overflow, which is that resource's failure.
            assertThat(IntStream.of(closes)).as("closes").allMatch(count -> count == 1 || (onStack && count == 0));
        };
    }

    private void setEnabled(boolean enabled) {
        Scope level = inbox.newScope();
        fillWithSubscriptions(level);
        level.setEnabled(!enabled);
        call = () -> level.setEnabled(enabled);
        check = () -> {
            repeatIfCutShort();
            assertThat(callsForOnePong()).isEqualTo(enabled ? 2 * MEMBERS : 0);
            level.setEnabled(!enabled);
            assertThat(callsForOnePong()).isEqualTo(enabled ? 0 : 2 * MEMBERS);
        };
    }

    private void own() {
        Scope level = inbox.newScope();
        Subscription owned = inbox.subscribe(Pong.TOPIC, pongs);
        call = () -> level.own(owned);
        check = () -> {
            repeatIfCutShort();
            level.close();
            assertThat(callsForOnePong()).isZero();
        };
    }

    /** One that the caller never got could not be drained or closed, and would fill the bus. */
    private void openAnInbox() {
        Inbox[] opened = new Inbox[1];
        call = () -> opened[0] = bus.openInbox("late");
        check = () -> {
            repeatIfCutShort();
            opened[0].close();
        };
    }

    private void grow() {
        Ping.post(bus, 0, 4);
        call = () -> Ping.post(bus, 4, 5);
        check = () -> {
            Ping.post(bus, 5, 20);
            inbox.drain();
            assertThat(pings).isBetween(returned ? 20 : 19, 20);
        };
    }

    private void schedule() {
        Timeline timeline = bus.newTimeline();
        for (int i = 0; i < 16; i++) {
            assertThat(Ping.draft(bus, i).to(i).postAfter(timeline, 2)).isNotZero();
        }
        call = () -> {
            for (int id = 50; id < 50 + MEMBERS; id++) {
                calls += Ping.draft(bus, 0).to(id).postAfter(timeline, 1) == 0 ? 0 : 1;
            }
        };
        check = () -> {
            int pending = timeline.pending();
            assertThat(pending - 16).isBetween(calls, calls + 1);
            assertThat(IntStream.range(50, 50 + MEMBERS)
                            .map(timeline::cancelTarget)
                            .sum())
                    .isEqualTo(pending - 16);
            for (int id = 100; id < 200; id++) { // more than a table that failed to grow has room for
                assertThat(Ping.draft(bus, 0).to(id).postAfter(timeline, 9)).isNotZero();
            }
            timeline.advance(2);
            inbox.drain();
            assertThat(pings).isEqualTo(16);
        };
    }

    private void cancelTimers() {
        Timeline timeline = bus.newTimeline();
        for (int i = 0; i < 16; i++) {
            assertThat(Ping.draft(bus, i).to(i % 2).postAfter(timeline, 16 - i)).isNotZero();
        }
        call = () -> timeline.cancelTarget(1);
        check = () -> {
            repeatIfCutShort();
            List<Integer> fired = Ping.heardBy(inbox);
            timeline.advance(16);
            inbox.drain();
            assertThat(fired).containsExactly(14, 12, 10, 8, 6, 4, 2, 0);
        };
    }

    private void pause() {
        Scope level = inbox.newScope();
        fillWithSubscriptions(level);
        call = level::pause;
        check = () -> {
            repeatIfCutShort();
            assertThat(callsForOnePong()).isZero();
            level.resume();
            inbox.drain();
            assertThat(calls).isEqualTo(2 * MEMBERS);
        };
    }

    private void resume() {
        Scope level = inbox.newScope();
        fillWithSubscriptions(level);
        level.pause();
        assertThat(callsForOnePong()).isZero();
        call = level::resume;
        check = () -> {
            repeatIfCutShort();
            inbox.drain();
            assertThat(calls).isEqualTo(2 * MEMBERS);
            assertThat(callsForOnePong()).isEqualTo(2 * MEMBERS);
        };
    }

    private void dispatch() {
        inbox.subscribe(Pong.TOPIC, m -> Ping.draft(bus, 0).dispatch(inbox));
        call = () -> bus.begin(Pong.TOPIC).dispatch(inbox);
        check = () -> {
            pings = 0;
            call.run();
            assertThat(pings).isOne();
        };
    }

    private void retainOnePongEach() {
        for (int i = 0; i < MEMBERS; i++) {
            bus.begin(Pong.TOPIC).to(i).retain().post();
        }
    }

    private void subscribeRetained() {
        retainOnePongEach();
        inbox.drain();
        call = () -> inbox.subscribeRetained(Pong.TOPIC, pongs);
        check = () -> {
            repeatIfCutShort();
            inbox.drain();
            assertThat(calls).isEqualTo(MEMBERS);
            assertThat(callsForOnePong()).isOne();
        };
    }

    private void retain() {
        retainOnePongEach();
        call = inbox::drain;
        check = () -> {
            retainOnePongEach();
            assertThat(bus.retained(Pong.TOPIC).stream().map(m -> (int) m.target()))
                    .containsExactlyElementsOf(Ping.range(0, MEMBERS));
        };
    }

    private void sort() {
        Inbox saver = bus.inbox("saver").only(Pong.TOPIC).open();
        saver.subscribe(Pong.TOPIC, pongs);
        for (int i = 0; i < MEMBERS; i++) {
            bus.post(Pong.TOPIC);
        }
        call = inbox::drain;
        check = () -> {
            saver.drain();
            assertThat(calls).isEqualTo(MEMBERS);
        };
    }

    private void declare() {
        String name = "test.mishap." + topics++;
        call = () -> calls += Topic.named(name).longField("id").name().length();
        check = () -> {
            Topic<Void> topic = Topic.named(name);
            LongField<Void> id = topic.longField("id");
            assertThat(topic.fields()).containsExactly(id);
            assertThat(Topic.all()).containsOnlyOnce(topic);
            inbox.subscribe(topic, m -> calls = (int) m.get(id));
            bus.begin(topic).set(id, 42).post();
            inbox.drain();
            assertThat(calls).isEqualTo(42);
        };
    }
}
