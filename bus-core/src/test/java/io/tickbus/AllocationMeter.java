package io.tickbus;

import static java.util.concurrent.TimeUnit.HOURS;

import com.sun.management.ThreadMXBean;
import io.tickbus.harness.Kind;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Threads;
import io.tickbus.harness.Waits;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Prints the bytes that each kind of frame allocates on the posting and on the receiving thread. It is meant for
 * {@code -Xint}, where no escape analysis hides an allocation.
 *
 * <p>The JVM allocates when it first links a call, and so does generating a class. So all is rehearsed once, on other
 * buses. After that each figure is measured once, and every byte counts.
 */
final class AllocationMeter {
    static final String POSTER_CONTROL = "control on the poster";
    static final String HANDLER_CONTROL = "control in the handler";

    private record Chat(String text) {}

    private static final Topic<Chat> CHAT = Topic.of("test.meter.chat", Chat.class);
    private static final Topic<Void> SIGNAL = Topic.named("test.meter.signal");
    private static final Topic<Void> LITTER = Topic.named("test.meter.litter");
    private static final Topic<Void> HIT = Topic.named("test.meter.hit");
    private static final DoubleField<Void> FORCE = HIT.doubleField("force");
    private static final EnumField<Void, Kind> KIND = HIT.enumField("kind", Kind.class);
    private static final ObjectField<Void, Chat> SHOUT = HIT.objectField("shout", Chat.class);
    private static final Chat HELLO = new Chat("hello");

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int CAPACITY = 64;
    private static final int STEPS_PER_FRAME = 20;
    private static final int FRAMES = 8;

    private final Threads threads = new Threads();
    private final Bus bus;
    private final Scope scope;
    private final Inbox spectator;
    private final Batch batch;
    private final TopicBatch<Chat> chats;
    private final Timeline timeline;
    private final Thread receivingThread;
    private final AtomicLong handled = new AtomicLong();
    private final AtomicLong handledAtLastDrain = new AtomicLong();
    private final AtomicReference<Object> litter = new AtomicReference<>();
    private final BooleanSupplier caughtUp;
    private long posted;
    private int frames;

    private AllocationMeter(boolean profiling, Function<Bus, Scope> open) {
        bus = Bus.builder()
                .capacity(CAPACITY)
                .profiling(profiling)
                .threadFactory(threads)
                .build();
        scope = open.apply(bus);
        spectator = bus.openInbox("spectator");
        batch = bus.newBatch(8);
        chats = bus.newBatch(CHAT, 1);
        timeline = bus.newTimeline();
        receivingThread = scope instanceof Worker ? threads.all().get(0) : Thread.currentThread();
        caughtUp = () -> handledAtLastDrain.get() == posted;

        Scope first = scope.newScope(1);
        for (Topic<?> topic : List.of(Ping.TOPIC, CHAT, SIGNAL, LITTER, HIT)) {
            first.subscribe(topic, m -> handled.incrementAndGet());
        }
        scope.subscribe(Ping.TOPIC, m -> check(m.get(Ping.N) == 1));
        scope.subscribe(CHAT, m -> check(m.value().text().length() == 5));
        scope.subscribe(HIT, m -> check(m.get(FORCE) > 0 && m.get(KIND) == Kind.INBOX && m.get(SHOUT) != null));
        scope.subscribe(Ping.TOPIC, 1_000_007, Message::consume);
        scope.subscribeAll(1_000_008, m -> check(m.target() == 1_000_008 && m.is(Ping.TOPIC)));
        scope.subscribe(LITTER, m -> litter.set(new Object()));
        scope.afterDrain(() -> handledAtLastDrain.set(handled.get()));
    }

    public static void main(String[] args) throws Exception {
        measureAll(line -> {});
        measureAll(System.out::println);
    }

    private static void measureAll(Consumer<String> out) throws InterruptedException {
        for (boolean profiling : List.of(false, true)) {
            String suffix = profiling ? " with profiling" : "";
            new AllocationMeter(profiling, bus -> bus.openInbox("game")).measureAll("inbox" + suffix, out);
            for (Idle idle : Idle.values()) {
                new AllocationMeter(profiling, bus -> bus.startWorker("game", idle))
                        .measureAll(idle + " worker" + suffix, out);
            }
        }
    }

    private Map<String, Step> steps() {
        Map<String, Step> steps = new LinkedHashMap<>();
        steps.put("single posts", () -> {
            one(bus).post();
            bus.post(SIGNAL);
            return 2;
        });
        steps.put("nested drafts", () -> {
            Draft<Ping> outer = one(bus);
            Draft<Ping> inner = one(bus);
            one(bus).post();
            inner.post();
            outer.post();
            return 3;
        });
        steps.put("objects and values", () -> {
            bus.begin(HIT)
                    .set(FORCE, 1.5)
                    .set(KIND, Kind.INBOX)
                    .set(SHOUT, HELLO)
                    .post();
            bus.post(CHAT, HELLO);
            bus.begin(CHAT).value(HELLO).post();
            return 3;
        });
        steps.put("targets", () -> {
            for (long id = 1_000_007; id < 1_000_010; id++) {
                one(bus).to(id).post();
            }
            return 3;
        });
        steps.put("accepted tryPost", () -> {
            check(one(bus).tryPost() && one(bus).tryPost(1, HOURS));
            return 2;
        });
        steps.put("refused tryPost", () -> {
            int accepted = 0;
            while (one(bus).tryPost()) {
                accepted++;
            }
            check(!one(bus).tryPost(1, TimeUnit.MICROSECONDS));
            return accepted;
        });
        steps.put("batches", () -> {
            one(batch).post();
            check(batch.tryFlush() && one(batch).tryPost());
            batch.post(CHAT, HELLO);
            batch.flush();
            return 3;
        });
        steps.put("topic batches", () -> {
            chats.add().value(HELLO).add().value(HELLO).flush();
            return 2;
        });
        steps.put("timers", () -> {
            long cancelled = one(bus).postAfter(timeline, 5);
            check(one(bus).to(1_000_008).postEvery(timeline, 1) != 0);
            check(bus.begin(CHAT).value(HELLO).postAfter(timeline, 2) != 0);
            timeline.advance(2);
            check(timeline.remaining(cancelled) == 3 && timeline.cancel(cancelled));
            check(timeline.cancelTarget(1_000_008) == 1);
            return 3;
        });
        steps.put(POSTER_CONTROL, () -> {
            litter.set(new Object());
            return 0;
        });
        steps.put(HANDLER_CONTROL, () -> {
            bus.post(LITTER);
            return 1;
        });
        return steps;
    }

    private void measureAll(String receiver, Consumer<String> out) throws InterruptedException {
        Step single = steps().get("single posts");
        for (Map.Entry<String, Step> step : steps().entrySet()) {
            out.accept(receiver + ", " + step.getKey() + measure(step.getValue(), FRAMES));
        }
        out.accept(receiver + ", hot topics" + measure(single, Ping.HOT / STEPS_PER_FRAME));
        scope.subscribeAll(m -> check(!m.hasTarget()));
        out.accept(receiver + ", a subscription to all" + measure(single, FRAMES));
        bus.close();
    }

    private String measure(Step step, int count) throws InterruptedException {
        frame(step); // reaches the peak of drafts, timers and backlog
        long byReceiver = THREADS.getThreadAllocatedBytes(receivingThread.getId());
        long byPoster = THREADS.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < count; i++) {
            frame(step);
        }
        long posting = THREADS.getCurrentThreadAllocatedBytes() - byPoster;
        // An inbox is drained on the posting thread.
        long receiving = scope instanceof Inbox
                ? posting
                : THREADS.getThreadAllocatedBytes(receivingThread.getId()) - byReceiver;
        return ": " + posting + " " + receiving;
    }

    private void frame(Step step) throws InterruptedException {
        for (int i = 0; i < STEPS_PER_FRAME; i++) {
            posted += step.post();
        }
        if (scope instanceof Inbox inbox) {
            inbox.drain(3);
            if (frames++ % 2 == 0) {
                inbox.drainFor(1, HOURS);
            } else {
                inbox.drain();
            }
        }
        spectator.drain();
        Waits.await("the receiver has caught up", caughtUp);
    }

    private static Draft<Ping> one(Publisher publisher) {
        return Ping.draft(publisher, 1);
    }

    /** AssertJ would allocate. */
    private static void check(boolean holds) {
        if (!holds) {
            throw new AssertionError();
        }
    }

    private interface Step {
        /** Returns how many messages it put on the bus. */
        int post() throws InterruptedException;
    }
}
