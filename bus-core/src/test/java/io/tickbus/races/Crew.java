package io.tickbus.races;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;

/** The threads of a race, watched so that the first failure, or a hang, ends it. */
final class Crew implements AutoCloseable {
    static final boolean HAS_VIRTUAL_THREADS = Runtime.version().feature() >= 21;
    static final Duration PATIENCE = Duration.ofMinutes(1);

    private final CompletableFuture<Void> failure = new CompletableFuture<>();
    private final List<Thread> threads = new ArrayList<>();
    private final ThreadFactory virtualThreads = virtualThreads();

    interface Job {
        void run() throws InterruptedException;
    }

    private static ThreadFactory virtualThreads() {
        if (!HAS_VIRTUAL_THREADS) {
            return Executors.defaultThreadFactory();
        }
        try {
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            return (ThreadFactory) Class.forName("java.lang.Thread$Builder")
                    .getMethod("factory")
                    .invoke(builder);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this JDK's Thread.ofVirtual is not as JDK 21's", e);
        }
    }

    CompletableFuture<Void> start(Job job) {
        return start(Thread::new, job);
    }

    /** Starts a platform thread on a JDK that has no virtual ones. */
    CompletableFuture<Void> startVirtual(Job job) {
        return start(virtualThreads, job);
    }

    private CompletableFuture<Void> start(ThreadFactory factory, Job job) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        Thread thread = factory.newThread(() -> {
            try {
                job.run();
                done.complete(null);
            } catch (Throwable thrown) {
                fail(thrown);
            }
        });
        thread.setDaemon(true);
        threads.removeIf(other -> !other.isAlive());
        threads.add(thread);
        thread.start();
        return done;
    }

    void fail(Throwable cause) {
        failure.completeExceptionally(cause);
    }

    void checkNoFailure() {
        failure.getNow(null);
    }

    /** Waits for {@code jobs} as long as nothing has failed and {@code progress} keeps changing. */
    void await(List<CompletableFuture<Void>> jobs, LongSupplier progress) throws InterruptedException {
        CompletableFuture<Void> all = CompletableFuture.allOf(jobs.toArray(CompletableFuture<?>[]::new));
        CompletableFuture<Object> outcome = CompletableFuture.anyOf(failure, all);
        while (true) {
            long before = progress.getAsLong();
            try {
                outcome.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
                return;
            } catch (ExecutionException failed) {
                throw new AssertionError("the race failed", failed.getCause());
            } catch (TimeoutException slow) {
                if (progress.getAsLong() == before) {
                    throw new AssertionError("the bus hangs after " + before + " messages", slow);
                }
            }
        }
    }

    @Override
    public void close() {
        threads.forEach(Thread::interrupt);
    }
}
