package io.tickbus.harness;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;

/** Measures and fills the heap of a program that {@link OwnJvm} runs. */
public final class Heap {
    private static final int CRUMB_BYTES = 24;

    private Object[] ballast;
    private Object[] crumbs;

    /** Returns the flags of a JVM in which a failed allocation means that not one more object fits. */
    public static String[] smallAndExact() {
        return new String[] {
            "-Xms8m", "-Xmx8m", "-Xmn1m", "-XX:-UseTLAB", "-XX:MarkSweepAlwaysCompactCount=1", "-XX:TieredStopAtLevel=1"
        };
    }

    public static long inUse() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }

    /** Takes all the memory that is free but about {@code spareBytes}, which may be up to some 50 KB. */
    public void fill(int spareBytes) {
        if (ballast == null) {
            crumbs = new Object[16 * 1024]; // keeps room for the crumbs
            try {
                while (true) {
                    ballast = new Object[] {ballast, new byte[16 * 1024]};
                }
            } catch (OutOfMemoryError full) {
                crumbs = null;
            }
        }
        try {
            while (true) {
                crumbs = new Object[] {crumbs};
            }
        } catch (OutOfMemoryError full) {
            for (int freed = 0; freed < spareBytes && crumbs != null; freed += CRUMB_BYTES) {
                crumbs = (Object[]) crumbs[0];
            }
        }
    }

    public void free() {
        ballast = null;
        crumbs = null;
    }
}
