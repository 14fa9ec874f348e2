package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Prints what each unit of work costs in a large game and in one ten times that size. Where cost grows no faster than
 * the work, the ratio stays near 1, give or take the caches; quadratic work shows as 10.
 */
public final class Scale {
    private static final int RUNS = 2;

    /** Nanoseconds per unit in each phase of one run. */
    private final Map<String, Double> phases = new LinkedHashMap<>();

    private final Bus bus = Bus.create();
    private final Inbox inbox = bus.openInbox("game");
    private final Random random = new Random(5);
    private final int size;
    private long calls;

    private Scale(int size) {
        this.size = size;
    }

    public static void main(String[] args) {
        System.out.printf(Locale.ROOT, "ns per unit, best of %d runs, on Java %s%n", RUNS, Runtime.version());
        compare("messages in a frame", 20_000, Scale::frame);
        compare("entity subscriptions", 100_000, Scale::entities);
        compare("handlers on one topic", 20_000, scale -> scale.handlers(1));
        compare("handlers, mixed priorities", 20_000, scale -> scale.handlers(1_000));
        compare("subscriptions beside the work", 30_000, Scale::bystanders);
        compare("inboxes", 100, Scale::inboxes);
        compare("topics", 1_000, Scale::topics);
        compare("paused scopes", 10_000, Scale::pauses);
        compare("timers", 100_000, Scale::timers);
    }

    private static void compare(String what, int size, Consumer<Scale> work) {
        best(size, work);
        Map<String, Double> tenfold = best(10 * size, work);
        Map<String, Double> large = best(size, work);
        System.out.printf(Locale.ROOT, "%n%-32s %,10d %,10d %7s%n", what, size, 10 * size, "ratio");
        large.forEach((phase, nanos) -> System.out.printf(
                Locale.ROOT,
                "  %-30s %,10.0f %,10.0f %7.1f%n",
                phase,
                nanos,
                tenfold.get(phase),
                tenfold.get(phase) / nanos));
    }

    @CanIgnoreReturnValue
    private static Map<String, Double> best(int size, Consumer<Scale> work) {
        Map<String, Double> best = new LinkedHashMap<>();
        for (int run = 0; run < RUNS; run++) {
            System.gc();
            Scale scale = new Scale(size);
            work.accept(scale);
            scale.bus.close();
            scale.phases.forEach((phase, nanos) -> best.merge(phase, nanos, Math::min));
        }
        return best;
    }

    private void frame() {
        inbox.subscribe(Ping.TOPIC, m -> calls++);
        time("post and drain, growing", size, () -> Ping.post(bus, 0, size));
        time("post and drain, grown", size, () -> Ping.post(bus, 0, size));
    }

    private void entities() {
        List<Scope> scopes = new ArrayList<>(size);
        Runnable spawn = () -> {
            for (int id = 0; id < size; id++) {
                Scope scope = inbox.newScope();
                scope.subscribe(Ping.TOPIC, id, m -> calls++);
                scopes.add(scope);
            }
            Ping.draft(bus, 0).to(0).post();
        };
        time("subscribe, a scope each", 1, spawn);
        time(
                "deliver to a random one",
                size,
                () -> repeat(i -> Ping.draft(bus, 0).to(random.nextInt(size)).post()));
        Collections.shuffle(scopes, random);
        time("close in random order", 0, () -> {
            scopes.forEach(Scope::close);
            Ping.draft(bus, 0).to(0).post();
        });
        time("subscribe again", 1, spawn);
        time("close the inbox", 0, inbox::close);
    }

    private void handlers(int priorities) {
        List<Scope> scopes =
                IntStream.range(0, priorities).mapToObj(inbox::newScope).toList();
        List<Subscription> subscriptions = new ArrayList<>(size);
        Runnable subscribe = () -> {
            for (int i = 0; i < size; i++) {
                subscriptions.add(scopes.get(random.nextInt(priorities)).subscribe(Ping.TOPIC, m -> calls++));
            }
            bus.post(Ping.TOPIC);
        };
        time("subscribe and deliver", size, subscribe);
        time("deliver", size, () -> bus.post(Ping.TOPIC));
        Collections.shuffle(subscriptions, random);
        time("close in random order", 0, () -> {
            subscriptions.forEach(Subscription::close);
            bus.post(Ping.TOPIC);
        });
        Topic<Void> other = Topic.named("test.scale.other");
        time(
                "subscribe between messages",
                0,
                () -> repeat(i -> {
                    scopes.get(random.nextInt(priorities)).subscribe(Ping.TOPIC, m -> calls++);
                    bus.post(other);
                    inbox.drain();
                }));
        time("close their scopes", 0, () -> {
            scopes.forEach(Scope::close);
            bus.post(Ping.TOPIC);
        });
    }

    private void bystanders() {
        Scope level = inbox.newScope();
        inbox.subscribe(Ping.TOPIC, 7, m -> calls++);
        Runnable messages = () -> repeat(i -> Ping.draft(bus, i).to(7).post());
        time("subscribe to another topic", 0, () -> repeat(i -> inbox.subscribe(Pong.TOPIC, 7, m -> calls++)));
        time("deliver past them", size, messages);
        repeat(i -> level.subscribe(Ping.TOPIC, m -> calls++));
        time("disable a scope of them", 0, () -> level.setEnabled(false));
        time("deliver past that", size, messages);
        time("enable it", 0, () -> level.setEnabled(true));
        List<BusNode> nodes = new ArrayList<>(size);
        time("own a node", 0, () -> repeat(i -> nodes.add(level.own(new BusNode(bus)))));
        time("close it", 0, () -> nodes.forEach(BusNode::close));
    }

    private void inboxes() {
        List<Inbox> inboxes = new ArrayList<>(size);
        time("open", 0, () -> repeat(i -> inboxes.add(bus.openInbox("inbox " + i))));
        inboxes.forEach(each -> each.subscribe(Ping.TOPIC, m -> calls++));
        time("100 frames of one message", 100L * size, () -> {
            for (int frame = 0; frame < 100; frame++) {
                bus.post(Ping.TOPIC);
                inboxes.forEach(Inbox::drain);
            }
        });
        time("close", 0, () -> inboxes.forEach(Inbox::close));
    }

    private void topics() {
        List<Topic<Void>> topics = new ArrayList<>(size);
        String prefix = "test.scale." + Topic.all().size() + ".";
        time("declare", 0, () -> repeat(i -> topics.add(Topic.named(prefix + i))));
        Scope level = inbox.newScope();
        time(
                "subscribe and deliver",
                size,
                () -> repeat(i -> {
                    level.subscribe(topics.get(i), m -> calls++);
                    bus.post(topics.get(i));
                    inbox.drain();
                }));
        time("deliver", size, () -> repeat(i -> bus.post(topics.get(i))));
        time(
                "a logger comes and goes",
                0,
                () -> repeat(i -> inbox.subscribeAll(m -> calls++).close()));
        Inbox lagging = bus.openInbox("lagging");
        for (int round = 0; round < 2; round++) {
            repeat(i -> bus.begin(topics.get(i)).retain().post());
        }
        inbox.drain();
        assertThat(bus.retained(topics.get(0))).hasSize(1);
        time(
                "drain beside replaced values",
                size,
                () -> repeat(i -> {
                    bus.post(topics.get(i));
                    inbox.drain();
                }));
        lagging.close();
        time("close their scope", 0, () -> {
            level.close();
            bus.post(topics.get(0));
        });
    }

    private void pauses() {
        List<Scope> scopes = new ArrayList<>(size);
        repeat(id -> {
            Scope scope = inbox.newScope();
            scope.subscribe(Pong.TOPIC, id, m -> scope.subscribe(Ping.TOPIC, id, hit -> calls++));
            scopes.add(scope);
        });
        time("pause", 0, () -> scopes.forEach(Scope::pause));
        time(
                "keep a spawn each",
                0,
                () -> repeat(id -> {
                    bus.begin(Pong.TOPIC).to(id).post();
                    Ping.draft(bus, 0).to(id).post();
                }));
        time("resume, subscribe and catch up", size, () -> scopes.forEach(Scope::resume));
        time(
                "open a from-now scope",
                0,
                () -> repeat(i -> {
                    inbox.newScopeFromNow().close();
                    bus.post(Pong.TOPIC);
                }));
    }

    private void timers() {
        Timeline timeline = bus.newTimeline();
        long[] timers = new long[size];
        inbox.subscribe(Ping.TOPIC, m -> calls++);
        Runnable schedule = () -> {
            for (int i = 0; i < size; i++) {
                timers[i] = Ping.draft(bus, i).to(i).postAfter(timeline, random.nextInt(1_000));
            }
        };
        time("schedule, a new peak", 0, schedule);
        time("fire and deliver", size, () -> {
            for (int tick = 0; tick < 1_000; tick++) {
                timeline.advance(1);
                inbox.drain();
            }
        });
        time("schedule", 0, schedule);
        time("cancel", 0, () -> repeat(i -> timeline.cancel(timers[i])));
        assertThat(timeline.pending()).isZero();
        schedule.run();
        time("cancel by target", 0, () -> repeat(timeline::cancelTarget));
        assertThat(timeline.pending()).isZero();
        schedule.run();
        time("close the timeline", 0, timeline::close);
    }

    private void repeat(IntConsumer step) {
        for (int i = 0; i < size; i++) {
            step.accept(i);
            if (i % 200_000 == 199_999) {
                inbox.drain();
            }
        }
    }

    /** Times the work and the drain after it. */
    private void time(String phase, long expectedCalls, Runnable work) {
        calls = 0;
        long start = System.nanoTime();
        work.run();
        inbox.drain();
        phases.put(phase, (double) (System.nanoTime() - start) / size);
        assertThat(calls).as("handler calls in '%s'", phase).isEqualTo(expectedCalls);
    }
}
