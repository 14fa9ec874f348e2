package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Calls that declare, post, keep or deliver messages. */
final class MessageMishap extends Mishap {
    private static int topics;

    static Map<String, Supplier<Mishap>> all() {
        Map<String, Consumer<MessageMishap>> kinds = new LinkedHashMap<>();
        kinds.put("drain of a busy topic", MessageMishap::drainOfABusyTopic);
        kinds.put("grow", MessageMishap::grow);
        kinds.put("schedule", MessageMishap::schedule);
        kinds.put("cancel a target's timers", MessageMishap::cancelTimers);
        kinds.put("dispatch", MessageMishap::dispatch);
        kinds.put("subscribe to retained values", MessageMishap::subscribeRetained);
        kinds.put("drain that notes retained values", MessageMishap::retain);
        kinds.put("drain that sorts for another inbox", MessageMishap::sort);
        kinds.put("drain that keeps messages", m -> m.drainKept(false));
        kinds.put("drain of kept messages", m -> m.drainKept(true));
        kinds.put("drain of retained values", MessageMishap::catchUp);
        kinds.put("declare", MessageMishap::declare);
        return makers(MessageMishap::new, kinds);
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

    /** A handler's own call can overflow, and a message that there is no room to keep is a reported failure. */
    private void drainKept(boolean resumed) {
        Scope level = inbox.newScope();
        level.newScope().subscribe(Ping.TOPIC, m -> calls++);
        level.newScope().subscribe(Pong.TOPIC, pongs);
        level.pause();
        Ping.post(bus, 0, 3);
        if (resumed) {
            inbox.drain();
            level.resume();
        }
        call = inbox::drain;
        check = () -> {
            level.resume();
            inbox.drain();
            assertThat(calls).as("kept").isBetween(onStack || !resumed ? 2 : 3, 3);
            assertThat(pings).as("a bystander's").isBetween(onStack ? 2 : 3, 3);
            assertThat(callsForOnePong()).isOne();
            Ping.post(bus, 0, 1);
            inbox.drain();
            assertThat(calls).as("later").isEqualTo(2);
        };
    }

    private void catchUp() {
        retainOnePongEach();
        inbox.drain();
        inbox.subscribeRetained(Pong.TOPIC, pongs);
        call = inbox::drain;
        check = () -> {
            inbox.drain();
            assertThat(calls).isBetween(onStack ? MEMBERS - 1 : MEMBERS, MEMBERS);
            assertThat(callsForOnePong()).isOne();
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
