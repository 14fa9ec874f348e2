package io.tickbus.bench.onethread;

/** A contender on one thread. A fork loads one implementation, so the JIT inlines these calls. */
interface FrameBus {
    void post(int topic, int entity);

    /** Posts a message about each entity in the range, on the topic that the array has for it. */
    default void postEach(short[] topics, int from, int to) {
        for (int entity = from; entity < to; entity++) {
            post(topics[entity], entity);
        }
    }

    /** Posts a message about each entity in the range, on one topic, as a game's system does. */
    default void postRun(int topic, int from, int to) {
        for (int entity = from; entity < to; entity++) {
            post(topic, entity);
        }
    }

    /** Delivers what is queued. A synchronous bus has done so already. */
    default void drain() {}
}
