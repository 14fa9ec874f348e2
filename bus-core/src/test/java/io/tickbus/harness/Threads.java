package io.tickbus.harness;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;

/** Makes daemon threads and remembers them, so that a test can see what they are doing. */
public final class Threads implements ThreadFactory {
    private final List<Thread> made = new CopyOnWriteArrayList<>();

    @Override
    public Thread newThread(Runnable body) {
        Thread thread = new Thread(body);
        thread.setDaemon(true);
        made.add(thread);
        return thread;
    }

    public <V> Future<V> start(Callable<V> body) {
        FutureTask<V> task = new FutureTask<>(body);
        newThread(task).start();
        return task;
    }

    /** Returns how often a thread has parked or waited. */
    public static long napsOf(Thread thread) {
        return ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId()).getWaitedCount();
    }

    public List<Thread> all() {
        return made;
    }

    public void awaitAll(Thread.State state) {
        for (Thread thread : made) {
            Waits.await("every thread is " + state, () -> thread.getState() == state);
        }
    }
}
