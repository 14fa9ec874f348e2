package io.tickbus.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Counts allocation where JMH's profiler cannot. */
public final class Garbage {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private Garbage() {}

    /** The bytes that the living threads have allocated so far. Asking allocates some hundreds. */
    public static long ofAllThreads() {
        long total = 0;
        for (long bytes : THREADS.getThreadAllocatedBytes(THREADS.getAllThreadIds())) {
            total += bytes;
        }
        return total;
    }
}
