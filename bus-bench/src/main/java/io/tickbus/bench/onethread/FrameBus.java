package io.tickbus.bench.onethread;

/** A contender on one thread. A fork loads one implementation, so the JIT inlines these calls. */
interface FrameBus {
    void post(int topic, int entity);

    /** Delivers what is queued. A synchronous bus has done so already. */
    default void drain() {}
}
