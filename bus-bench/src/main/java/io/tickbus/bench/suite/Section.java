package io.tickbus.bench.suite;

import static io.tickbus.bench.suite.Metric.ALLOCATED_ON_SCHEDULE;
import static io.tickbus.bench.suite.Metric.FIRST_LEVEL;
import static io.tickbus.bench.suite.Metric.LATER_LEVELS;
import static io.tickbus.bench.suite.Metric.MAX;
import static io.tickbus.bench.suite.Metric.NANOS;
import static io.tickbus.bench.suite.Metric.P50;
import static io.tickbus.bench.suite.Metric.P99;
import static io.tickbus.bench.suite.Metric.P999;
import static io.tickbus.bench.suite.Metric.POST;
import static io.tickbus.bench.suite.Metric.RATE;
import static io.tickbus.bench.suite.Metric.RETAINED;
import static io.tickbus.bench.suite.Metric.SENT;
import static io.tickbus.bench.suite.Metric.TURN_ALLOCATED;
import static io.tickbus.bench.suite.Metric.TURN_NANOS;
import static io.tickbus.bench.suite.Metric.TURN_RATE;

import com.google.common.base.CaseFormat;
import com.google.common.collect.ImmutableList;

/** How a workload is reported. Each is named after its benchmark method, and is ranked by its first metric. */
enum Section {
    FRAME(1, "Time per message", """
            One thread posts 1,000 messages and drains. There are 32 topics and 16 subsystems, each a class of its own
            that wants 4 topics, so a message has 2 handlers. Topics come at `random` or in `runs` of 50.
            `tickbus` posts by `begin`, `tickbus-batch` through a `Batch` of 64, and `tickbus-topic-batch` through a
            `TopicBatch` of 64 for each topic, which groups a frame by topic. A run is posted by a loop over
            `static final` fields, as a game's system does. `tickbus-dispatch` calls `dispatch`. gdx-ai, greenrobot,
            Guava and MBassador call their handlers inside the post, with reused event objects. `direct` is no bus: an
            array of listeners a topic, called at once. The Disruptor is polled; it and JCTools deliver through those
            arrays, or, `-tuned`, through a `switch` on the ID whose calls the JIT can inline. The `-records`
            contenders post a new record for each message, whose class is its topic. A `-tracing` bus remembers its last
            16,384 messages.

            `disruptor-tuned-batch` claims a run or 64 messages at once. On random topics it also sorts the frame into an
            array for each topic, which each subsystem then reads in one loop. Its row is compared with
            `tickbus-topic-batch`, and the others with `tickbus`.

            Four rows show what a feature costs the rest of the frame: `-paused` has a paused scope that wants another
            topic; `-only` and `-after` have a second inbox built that way, which wants another topic and is drained too;
            and `-drain-for` drains by `drainFor`, which reads the clock after each message.""", TURN_NANOS, TURN_ALLOCATED, NANOS),
    MANY_TOPICS(1, "Time per message on 300 topics", """
            The random frame with 300 topics and 150 subsystems. A topic has about three messages a frame, so a batch
            has little to share its cost among. The warm-up is ten times as long as elsewhere, since the JIT needs that
            to compile so many handlers.""", TURN_NANOS, TURN_ALLOCATED, NANOS),
    GAME(1, "Time per message in a game", """
            The random frame amid the rest of a game: three more inboxes that want one rare topic each, 1,000 entity
            subscriptions on another topic, and one subscriber of a busy topic replaced every frame, which allocates and
            is counted in. A frame also has one rare message and one to an entity. The `logger` is a `subscribeAll` in
            the main inbox. gdx-ai has one dispatcher for all of it, and a logger that listens to every code.""", TURN_NANOS, TURN_ALLOCATED, NANOS),
    WORST_FRAME(1, "The longest drain", """
            A new JVM plays four levels of 2,000 frames, with 1,000 messages a frame on 100 topics. A topic has 4
            handlers, all 400 of different classes, and each level subscribes them afresh: in the `same` order, or
            `reordered`, so that no class generated for an earlier level fits. The figure is the longest drain, in the
            CPU time of the draining thread.""", FIRST_LEVEL, LATER_LEVELS),
    ENTITIES(1, "Time per message to one entity", """
            1,000 messages a frame to random entities, each with one subscription. `churn` is the percentage of them
            replaced every frame, which allocates and is counted in. `queue-map` is an `ArrayDeque` of new message
            objects and a `HashMap` of handlers. `hash-map` queues nothing: it is a look-up in Agrona's
            `Long2ObjectHashMap`, and a call. gdx-ai is handed a reference to the receiver. The other peers have no
            addressing, so they feed one subscriber that holds Agrona's map, and run in one scenario only.
            `tickbus-array` posts as `tickbus-topic-batch` does, to one subscription that indexes the game's own array.""", TURN_NANOS, TURN_ALLOCATED, NANOS),
    FOOTPRINT(1, "Heap kept alive by a subscription", """
            The growth of the live heap when 100,000 entities subscribe with a method reference each, with 10 and with
            10,000 topics declared. It is one measurement a fork, with no warm-up, under the serial collector.""", RETAINED),
    HANDOFF(2, "Messages delivered to another thread", """
            One thread posts flat out, with back-pressure at 8,192 messages, and another receives. The clock stops when
            the last message is handled. `tickbus` has an `Idle.YIELD` worker, to match the Disruptor's
            `YieldingWaitStrategy`; `tickbus-sleep` has the default worker. A Tickbus worker pauses briefly after a small
            batch, and the `-tuned` peers take the same pause. A `-batch` contender claims 64 slots at once, and is
            compared with `tickbus-topic-batch`. The event buses are held back only every 1,000 posts. The Disruptor is
            multi-producer, as a bus must be.""", TURN_RATE, TURN_ALLOCATED, RATE),
    FAN(4, "Messages delivered, several threads", """
            As handoff, with 3 posters and 1 receiver, or 1 poster and 3 receivers. A message counts once, when every
            receiver has handled it. For 3 receivers, the queues and greenrobot need three instances, and a post
            to each. The Disruptor's guide advises against its yielding strategy when handlers outnumber cores.""", TURN_RATE, TURN_ALLOCATED, RATE),
    LATENCY(2, "Time from due to handled", """
            100,000 messages a second on a fixed schedule, each timed from when it was due. The ratio is that of p50,
            against `tickbus-spin`. `disruptor` and `jctools` yield when idle. A post is the poster's mean time in the
            call, one reading of the clock included. `tickbus-sleep`, the default worker, naps for up to a millisecond so
            that no poster has to wake it. At this rate it seldom naps, so sparser traffic will wait longer than shown.
            A fork measures one window, as long as the other benchmarks' iterations together. Where every contender has
            a tail of milliseconds, the tails cannot rank them.""", P50, P99, P999, MAX, POST, ALLOCATED_ON_SCHEDULE),
    BRIDGE(4, "Messages delivered to another process", """
            One JVM sends bursts of 250,000 messages flat out, and the clock stops when another has handled them and
            sent back its checksum: over shared memory (`ipc`) or loopback `udp`. `tickbus` is bus to bus, posting
            through a `Batch` of 64, so each process has a game thread and a bridge thread. `aeron` is raw Aeron, one
            message an offer, with the bridge's buffer and packet sizes and its driver run on the caller's thread, so
            each process has one thread. Garbage is that of both processes. Bytes sent leave out Aeron's 32-byte header,
            which the bridge pays once a packet.

            On Linux the turns confine both processes to one core, so the ratio is that of all the work that a message
            takes, and it repeats. JMH's column is with every core. On a virtual machine that can jump threefold within
            one process, so no ratio is taken from it.""", TURN_RATE, TURN_ALLOCATED, SENT, RATE),
    SERVE(35, "Messages delivered to 32 peers", """
            As bridge, but the other JVM holds 32 connectors, each with a bus and a thread of its own, and a message
            counts once for each. `tickbus` has a filter on every topic, each way, which reads the peer's name and the
            message and agrees. `unfiltered` is the same bridge with none. The turns have every core, since on one
            so many threads starve the JIT.""", TURN_RATE, TURN_ALLOCATED, RATE),
    ROUND_TRIP(4, "Time to another process and back", """
            The same two processes, with one message and its answer at a time. The ratio is that of p50. Each side
            yields while it waits. A bridge that has been idle naps for up to a millisecond, which this omits.""", P50, P99),
    TIMERS(1, "Time per timer", """
            Each tick schedules 100 timers with random delays and delivers those due. `cancelled` is the percentage
            taken back a tick later. gdx-ai cannot cancel one telegram, so its pooled payload is marked and passed over
            when it fires. With half of them cancelled, it therefore holds twice the number pending.""", TURN_NANOS, TURN_ALLOCATED, NANOS),
    RECORD(1, "Time per message, recorded and played back", """
            The arena's average frame is posted and drained, with one handler a topic: 1,920 moves, 240 steers and 100
            blows. `tickbus` has no recorder. `tickbus-record` has one, which writes to a temporary file and is flushed
            every 600 frames. The turns count the game's thread only, not the recorder's; JMH's time includes any wait
            for it. `tickbus-play` has a `Recording` post the frames, from a file in the page cache. Both fail unless the
            file has at most 18 bytes a message.""", TURN_NANOS, TURN_ALLOCATED, NANOS);

    final int threads;
    final String chartTitle;
    final String description;
    final ImmutableList<Metric> metrics;

    Section(int threads, String chartTitle, String description, Metric... metrics) {
        this.threads = threads;
        this.chartTitle = chartTitle;
        this.description = description;
        this.metrics = ImmutableList.copyOf(metrics);
    }

    static Section of(String benchmark) {
        return valueOf(CaseFormat.LOWER_CAMEL.to(
                CaseFormat.UPPER_UNDERSCORE, benchmark.substring(benchmark.lastIndexOf('.') + 1)));
    }

    /** The others need a JVM to themselves, or a figure other than time. */
    boolean takesTurns() {
        return rankedBy().isFromTurns();
    }

    boolean spansProcesses() {
        return this == BRIDGE || this == SERVE || this == ROUND_TRIP;
    }

    Metric rankedBy() {
        return metrics.get(0);
    }

    @Override
    public String toString() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_HYPHEN, name());
    }
}
