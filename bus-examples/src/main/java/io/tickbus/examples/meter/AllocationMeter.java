package io.tickbus.examples.meter;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;

/** Reads the JVM's count of the bytes that some threads have allocated. Reading allocates nothing. */
public final class AllocationMeter {
    private final ThreadMXBean jvm = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final long[] threadIds;

    public AllocationMeter(Thread... threads) {
        threadIds = Arrays.stream(threads).mapToLong(Thread::getId).toArray();
    }

    /** The sum over the threads, since each started. */
    public long bytes() {
        long sum = 0;
        for (long id : threadIds) {
            long bytes = jvm.getThreadAllocatedBytes(id);
            if (bytes < 0) {
                throw new IllegalStateException("thread " + id + " has ended, or this JVM does not count allocation");
            }
            sum += bytes;
        }
        return sum;
    }
}
