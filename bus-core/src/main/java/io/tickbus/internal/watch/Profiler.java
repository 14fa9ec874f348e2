package io.tickbus.internal.watch;

import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.deliver.Turn;
import io.tickbus.internal.monitor.TopicCounters;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.route.Subscriber;

/** The turn that counts and times an inbox's messages by topic. */
public final class Profiler implements Turn {
    private final TopicCounters counters;
    private boolean heardBefore;
    private boolean timing;
    private long start;

    public Profiler(TopicCounters counters) {
        this.counters = counters;
    }

    @Override
    public Interest interest() {
        return Interest.SUBSCRIBERS;
    }

    private static boolean counts(Delivery delivery) {
        return delivery.isInOrder() && !delivery.message.has(Header.FORGET);
    }

    @Override
    public void begin(Delivery delivery) {
        if (counts(delivery)) {
            heardBefore = delivery.heard;
            delivery.heard = false;
            timing = false;
        }
    }

    /** Starts the clock here, so that a message that nobody listens to costs no reading of it. */
    @Override
    public Verdict admit(Subscriber subscriber, Delivery delivery) {
        if (!timing && counts(delivery)) {
            timing = true;
            start = System.nanoTime();
        }
        return Verdict.CALL;
    }

    @Override
    public void end(Delivery delivery) {
        if (counts(delivery)) {
            long nanos = timing ? System.nanoTime() - start : 0;
            boolean heard = delivery.heard;
            delivery.heard |= heardBefore;
            counters.taken(delivery.message.topicIndex(), heard, delivery.wanted, nanos);
        }
    }
}
