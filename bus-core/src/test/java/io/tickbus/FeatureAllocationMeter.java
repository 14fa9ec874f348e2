package io.tickbus;

import static io.tickbus.harness.Waits.PATIENCE_SECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.sun.management.ThreadMXBean;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Threads;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Prints the bytes that all threads allocate in frames that use each feature. It is meant for {@code -Xint}. */
final class FeatureAllocationMeter {
    static final String CONTROL = "control";

    /** The system property that has the bus trace so many messages. */
    static final String TRACING = "tracing";

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final Chat HELLO = new Chat("hello");
    private static final int STEPS_PER_FRAME = 20;
    private static final int FRAMES_PER_WINDOW = 8;

    /** The JVM allocates when it first links a call, and a topic once when it becomes busy. */
    private static final int WINDOWS = 8;

    private final Threads threads = new Threads();
    private final Bus bus = Bus.builder()
            .capacity(128)
            .tracing(Integer.getInteger(TRACING, 0))
            .threadFactory(threads)
            .build();
    private final Inbox game = bus.openInbox("game");
    private final AtomicLong handled = new AtomicLong();
    private final AtomicReference<Object> litter = new AtomicReference<>();
    private Inbox[] drained = {game};

    private FeatureAllocationMeter() {}

    public static void main(String[] args) throws InterruptedException {
        measure("dispatch", FeatureAllocationMeter::dispatch);
        measure("replacing a retained value", FeatureAllocationMeter::retain);
        measure("a retained value with an inbox that takes only it", meter -> {
            meter.count(meter.bus.inbox("hud").only(Ping.TOPIC).start());
            return meter.retain();
        });
        measure("event classes", FeatureAllocationMeter::events);
        measure("stages behind after", FeatureAllocationMeter::stages);
        measure("backlog", FeatureAllocationMeter::backlog);
        measure("timers in step", FeatureAllocationMeter::timers);
        measure("the unheard, and scopes from now and once paused", FeatureAllocationMeter::scopes);
        measure(CONTROL + " on a worker", meter -> {
            meter.count(meter.game);
            meter.bus.startWorker("litterer").subscribe(Ping.TOPIC, m -> meter.litter.set(new Object()));
            return meter::ping;
        });
    }

    private Runnable dispatch() {
        count(game);
        game.subscribe(
                Chat.TOPIC,
                m -> Ping.draft(bus, 1).to(7).set(Ping.CARGO, m.value()).dispatch(game));
        game.subscribe(Ping.TOPIC, 7, Message::consume);
        return () -> {
            Ping.draft(bus, 1).dispatch(game);
            bus.begin(Chat.TOPIC).value(HELLO).dispatch(game);
            bus.post(Chat.TOPIC, HELLO);
        };
    }

    private Runnable retain() {
        game.subscribeRetained(Ping.TOPIC, m -> handled.incrementAndGet());
        return () -> {
            Ping.draft(bus, 1).retain().post();
            Ping.draft(bus, 1).to(1_000_007).set(Ping.CARGO, HELLO).retain().post();
        };
    }

    private Runnable events() {
        game.on(Chat.class, chat -> handled.incrementAndGet());
        bus.startWorker("audio").on(Chat.class, 7, chat -> handled.incrementAndGet());
        game.subscribeForgets(Topic.of(Chat.class), m -> handled.incrementAndGet());
        Topic<Chat> topic = Topic.of(Chat.class);
        return () -> {
            bus.post(HELLO);
            bus.begin(HELLO).to(7).post();
            bus.begin(HELLO).dispatch(game);
            bus.forget(topic, 7);
        };
    }

    private Runnable stages() {
        Worker physics = bus.inbox("physics").after(game).start();
        Inbox render = bus.inbox("render").after(physics).open();
        count(physics);
        count(render);
        count(bus.inbox("audio").only(Ping.TOPIC).after(render).start());
        drained = new Inbox[] {game, render};
        return this::ping;
    }

    private Runnable backlog() {
        Worker wide = bus.startWorker("wide");
        Worker narrow = bus.inbox("narrow").only(Ping.TOPIC).start();
        return () -> {
            ping();
            handled.addAndGet(game.backlog() + wide.backlog() + narrow.backlog());
        };
    }

    private Runnable timers() {
        Timeline time = bus.newTimeline();
        count(game);
        game.subscribe(Ping.TOPIC, m -> bus.beginCopy(m).postAfter(time, 2));
        ping();
        return () -> time.advance(3, game);
    }

    private Runnable scopes() {
        Scope level = game.newScopeFromNow();
        count(level);
        game.subscribeUnheard(m -> handled.incrementAndGet());
        level.pause();
        ping();
        game.drain();
        level.resume();
        return () -> {
            ping();
            bus.post(Pong.TOPIC);
        };
    }

    private void ping() {
        Ping.draft(bus, 1).post();
    }

    private void count(Scope scope) {
        scope.subscribe(Ping.TOPIC, m -> handled.incrementAndGet());
    }

    private static void measure(String what, Function<FeatureAllocationMeter, Runnable> setUp)
            throws InterruptedException {
        FeatureAllocationMeter meter = new FeatureAllocationMeter();
        Runnable step = setUp.apply(meter);
        long[] ids = meter.threads.all().stream().mapToLong(Thread::getId).toArray();
        long bytes = Long.MAX_VALUE;
        for (int window = 0; window < WINDOWS && bytes > 0; window++) {
            // Asking about a thread allocates, so this thread is asked last before, and first after.
            long others = allocatedByWorkers(ids);
            long own = THREADS.getCurrentThreadAllocatedBytes();
            for (int frame = 0; frame < FRAMES_PER_WINDOW; frame++) {
                meter.frame(step);
            }
            bytes = THREADS.getCurrentThreadAllocatedBytes() - own + allocatedByWorkers(ids) - others;
        }
        System.out.println(what + ": " + (meter.handled.get() == 0 ? "nothing was handled" : bytes));
        meter.bus.close();
    }

    private static long allocatedByWorkers(long[] ids) {
        return LongStream.of(THREADS.getThreadAllocatedBytes(ids)).sum();
    }

    private void frame(Runnable step) throws InterruptedException {
        for (int i = 0; i < STEPS_PER_FRAME; i++) {
            step.run();
        }
        if (!bus.settle(PATIENCE_SECONDS, SECONDS, drained)) {
            throw new AssertionError("the frame did not settle");
        }
    }
}
