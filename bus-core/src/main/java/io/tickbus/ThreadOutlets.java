package io.tickbus;

import io.tickbus.internal.util.Threads;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Finds the calling thread's outlet, in a table that the bus owns. A {@link ThreadLocal} would not do: it lets a pool's
 * thread keep this library's class loader alive, and the common pool clears it after each task.
 */
final class ThreadOutlets {
    private static final int MIN_LENGTH = 16;

    private final Poster poster;
    /** Open-addressed by thread, and at most half full. Only a thread's first post changes it. */
    private volatile AtomicReferenceArray<@Nullable ThreadOutlet> table = new AtomicReferenceArray<>(MIN_LENGTH);

    private int size;

    ThreadOutlets(Poster poster) {
        this.poster = poster;
    }

    ThreadOutlet mine() {
        Thread thread = Thread.currentThread();
        AtomicReferenceArray<@Nullable ThreadOutlet> outlets = table;
        ThreadOutlet outlet = outlets.get(placeOf(thread, outlets));
        return outlet != null && outlet.belongsTo(thread) ? outlet : add(thread);
    }

    /** Returns where the thread's outlet is, or else a place that was free. */
    private static int placeOf(Thread thread, AtomicReferenceArray<@Nullable ThreadOutlet> outlets) {
        int mask = outlets.length() - 1;
        long number = Threads.numberOf(thread);
        long hash = number == Threads.UNNUMBERED ? System.identityHashCode(thread) : number;
        for (int place = (int) ((hash * 0x9E3779B97F4A7C15L) >>> 40) & mask; ; place = (place + 1) & mask) {
            ThreadOutlet outlet = outlets.get(place);
            if (outlet == null || outlet.belongsTo(thread)) {
                return place;
            }
        }
    }

    private synchronized ThreadOutlet add(Thread thread) {
        if (size >= table.length() / 2) {
            dropTheDead();
        }
        ThreadOutlet outlet = new ThreadOutlet(poster, thread);
        table.set(placeOf(thread, table), outlet);
        size++;
        return outlet;
    }

    private void dropTheDead() {
        AtomicReferenceArray<@Nullable ThreadOutlet> old = table;
        int living = 0;
        for (int i = 0; i < old.length(); i++) {
            living += livingOwnerOf(old.get(i)) == null ? 0 : 1;
        }
        // At most a quarter full, so that as many threads again can come before the next time.
        AtomicReferenceArray<@Nullable ThreadOutlet> outlets =
                new AtomicReferenceArray<>(Math.max(MIN_LENGTH, 8 * Integer.highestOneBit(living)));
        for (int i = 0; i < old.length(); i++) {
            Thread owner = livingOwnerOf(old.get(i));
            if (owner != null) {
                outlets.set(placeOf(owner, outlets), old.get(i));
            }
        }
        table = outlets;
        size = living;
    }

    private static @Nullable Thread livingOwnerOf(@Nullable ThreadOutlet outlet) {
        Thread owner = outlet == null ? null : outlet.owner();
        return owner != null && owner.isAlive() ? owner : null;
    }
}
