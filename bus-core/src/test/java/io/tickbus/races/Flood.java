package io.tickbus.races;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.BusStats;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.InboxBuilder;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.StartingSequence;
import io.tickbus.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * One bus under flood, in rounds. An inbox, a worker, and a worker after the inbox that takes only their topic check
 * every message, while other inboxes, workers and subscriptions come and go and check what they get, retained values
 * too. A round ends with rallies between the three and a settle after each, so between rounds nothing runs.
 */
final class Flood implements AutoCloseable {
    static final int SENDERS = 4;
    /** How many times its capacity the ring may grow to. */
    static final int GROWTH = 8;

    private static final int THROW_EVERY = 10_007;
    private static final int RALLIES = 20;
    private static final int MOST_STROKES = 7;

    private final Crew crew = new Crew();
    private final SplittableRandom random = new SplittableRandom(1);
    /** Apart from the churn's, whose draws depend on timing. */
    private final SplittableRandom strokes = new SplittableRandom(2);

    private final RuntimeException planned = new RuntimeException("a handler's planned failure");
    private final AtomicLong plannedFailures = new AtomicLong();
    private final Pipeline pipeline = new Pipeline(SENDERS);
    private final Run workerRun = Run.fromTheStart(SENDERS);
    private final Bus bus;
    private final Inbox inbox;
    private final Worker worker;
    private final Worker stage;
    private final int maxCapacity;
    private final Ledger ledger;
    private final Rally rally;
    private final List<Sender> senders;

    private volatile CountDownLatch stall = new CountDownLatch(0);
    private volatile CountDownLatch stageStall = new CountDownLatch(0);
    private long sentByEach;
    private long seenByThrower;
    private long visits;

    Flood(long firstSequence, int capacity) {
        maxCapacity = GROWTH * capacity;
        bus = StartingSequence.builderAt(firstSequence)
                .capacity(capacity)
                .maxCapacity(maxCapacity)
                .closeTimeout(Crew.PATIENCE)
                .onError(this::onError)
                .build();
        inbox = bus.openInbox("inbox");
        inbox.subscribe(Numbered.TOPIC, this::throwNowAndThen);
        pipeline.add(inbox);
        stage = pipeline.add(
                bus.inbox("stage").only(Numbered.TOPIC, Rally.BALL).after(inbox).start());
        stage.afterDrain(() -> stall(stageStall));
        worker = bus.startWorker("worker");
        worker.subscribe(Numbered.TOPIC, workerRun);
        worker.afterDrain(() -> stall(stall));
        rally = new Rally(bus, List.of(inbox, worker, stage));
        ledger = new Ledger(bus, SENDERS);
        senders = IntStream.range(0, SENDERS)
                .mapToObj(id -> new Sender(bus, id, ledger))
                .toList();
    }

    /** Has each sender post {@code count} more messages, and checks that all arrived. */
    void round(long count) throws InterruptedException {
        sentByEach += count;
        stall = new CountDownLatch(1);
        stageStall = new CountDownLatch(1);
        List<CompletableFuture<Void>> jobs = new ArrayList<>();
        jobs.add(crew.start(() -> {
            fill(senders.get(0));
            senders.get(0).send(sentByEach);
        }));
        for (int id = 1; id < SENDERS; id++) {
            Sender sender = senders.get(id);
            Crew.Job job = () -> sender.send(sentByEach);
            jobs.add(id % 2 == 0 ? crew.start(job) : crew.startVirtual(job));
        }
        BooleanSupplier sent = CompletableFuture.allOf(jobs.toArray(CompletableFuture<?>[]::new))::isDone;
        await(List.of(crew.start(() -> drainUntil(sent)), crew.start(() -> churnUntil(sent))));
        await(List.of(crew.start(this::playRallies)));

        long total = SENDERS * sentByEach;
        assertThat(stats().posted()).as("messages posted").isEqualTo(total + rally.served());
        pipeline.checkEachGot(total);
        assertThat(workerRun.count()).as("messages that the worker got").isEqualTo(total);
        assertThat(workerRun.orderHash()).as("the worker's order").isEqualTo(pipeline.orderHash());
        assertThat(plannedFailures).as("failures reported").hasValue(total / THROW_EVERY);
    }

    /** Fills the bus behind the stalled worker, and then behind the stage, so that the first round reaches every peak. */
    private void fill(Sender sender) throws InterruptedException {
        sender.burst(sentByEach);
        stall.countDown();
        while (!sender.burst(sentByEach) && stage.backlog() < maxCapacity) {
            Sender.nap();
        }
        assertThat(worker.flush(1, TimeUnit.DAYS)).as("flushed").isTrue();
        stageStall.countDown();
    }

    private void playRallies() throws InterruptedException {
        settle();
        for (int i = 0; i < RALLIES; i++) {
            rally.serve(1 + strokes.nextInt(MOST_STROKES));
            settle();
            rally.checkEnded();
        }
    }

    private void settle() throws InterruptedException {
        assertThat(bus.settle(1, TimeUnit.DAYS, inbox)).as("settled").isTrue();
    }

    private void await(List<CompletableFuture<Void>> jobs) throws InterruptedException {
        crew.await(jobs, () -> stats().posted());
    }

    private void drainUntil(BooleanSupplier sent) throws InterruptedException {
        while (!sent.getAsBoolean()) {
            if (inbox.drain() == 0) {
                Sender.nap();
            }
        }
        inbox.drain();
    }

    private void churnUntil(BooleanSupplier sent) throws InterruptedException {
        do {
            try (Scope onInbox = listen(inbox.newScope());
                    Scope onWorker = listen(worker.newScope())) {
                visit();
            }
            ledger.checkCopies();
            // Visitors read every message too, so they stay away most of the time.
            for (int naps = random.nextInt(32); naps > 0; naps--) {
                Sender.nap();
            }
        } while (!sent.getAsBoolean());
    }

    private void visit() throws InterruptedException {
        InboxBuilder settings = bus.inbox("visitor");
        if (random.nextBoolean()) {
            settings.only(Numbered.TOPIC);
        }
        long[] floor = ledger.floor();
        if (++visits % 8 == 0) {
            try (Worker visitor = listen(settings.start())) {
                Ledger.follow(visitor, floor);
                Sender.nap();
            }
        } else {
            try (Inbox visitor = listen(settings.open())) {
                Ledger.follow(visitor, floor);
                Sender.nap();
                visitor.drain(random.nextInt(4096)); // and the rest of its backlog is dropped
            }
        }
    }

    private <S extends Scope> S listen(S scope) {
        Run run = Run.fromAnywhere(SENDERS);
        switch (random.nextInt(4)) {
            case 0 -> scope.subscribe(Numbered.TOPIC, run);
            case 1 -> scope.subscribe(Numbered.TOPIC, random.nextInt(SENDERS), run);
            case 2 -> scope.subscribeRetained(Numbered.TOPIC, run);
            default -> scope.subscribeRetained(Numbered.TOPIC, random.nextInt(SENDERS), run);
        }
        return scope;
    }

    private void stall(CountDownLatch until) {
        try {
            until.await();
        } catch (InterruptedException e) {
            crew.fail(e);
        }
    }

    private void throwNowAndThen(Message<Numbered> unused) {
        if (++seenByThrower % THROW_EVERY == 0) {
            throw planned;
        }
    }

    private void onError(HandlerException failure) {
        if (planned.equals(failure.getCause())) {
            plannedFailures.incrementAndGet();
        } else {
            crew.fail(failure);
        }
    }

    BusStats stats() {
        return bus.stats();
    }

    long nextSequence() {
        return StartingSequence.nextOf(bus);
    }

    /** Returns how many inboxes and workers have come and gone. */
    long visits() {
        return visits;
    }

    @Override
    public void close() {
        stall.countDown();
        stageStall.countDown();
        crew.close();
        bus.close();
    }
}
