package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** Makes topics, timers and backlog until each is refused, and prints how far it got. */
final class Exhaustion {
    private Exhaustion() {}

    public static void main(String[] args) {
        List<Topic<Void>> topics = new ArrayList<>();
        exhaust("topics", i -> topics.add(Topic.named("made.up." + i)));
        Topic<Void> last = Topic.named("made.up." + (topics.size() - 1));

        exhaustTimers(last);
        exhaustSlots(last);
    }

    private static void exhaustTimers(Topic<Void> topic) {
        try (Bus bus = Bus.create();
                Timeline timeline = bus.newTimeline()) {
            Inbox inbox = bus.openInbox("game");
            long[] newest = new long[1];
            int timers = exhaust("timers", i -> newest[0] = bus.begin(topic).postAfter(timeline, i));
            assertThat(timeline.remaining(newest[0])).isEqualTo(timers - 1);

            timeline.advance(0);
            assertThat(inbox.drain()).isOne();
            assertThat(bus.begin(topic).postAfter(timeline, 1)).isNotZero();
            assertThat(timeline.pending()).isEqualTo(timers);
        }
    }

    private static void exhaustSlots(Topic<Void> topic) {
        try (Bus bus = Bus.builder().capacity(1 << 22).build()) {
            Inbox inbox = bus.openInbox("game");
            AtomicInteger heard = new AtomicInteger();
            inbox.subscribe(topic, m -> heard.incrementAndGet());

            int slots = exhaust("slots", i -> bus.post(topic));
            inbox.drain();
            assertThat(heard).hasValue(slots);
        }
    }

    private static int exhaust(String what, IntConsumer make) {
        int made = 0;
        try {
            for (; made < 10_000_000; made++) {
                make.accept(made);
            }
        } catch (RuntimeException refusal) {
            System.out.printf(
                    Locale.ROOT,
                    "%d %s, then %s: %s%n",
                    made,
                    what,
                    refusal.getClass().getSimpleName(),
                    refusal.getMessage());
        }
        return made;
    }
}
