package io.tickbus.aeron;

import io.tickbus.Bus;
import io.tickbus.LongField;
import io.tickbus.Topic;
import java.util.concurrent.TimeUnit;

/** A message that counts from 0. Its target says who wrote it. */
interface Numbered {
    Topic<Numbered> TOPIC = Topic.named("test.numbered");
    LongField<Numbered> N = TOPIC.longField("n");

    /** Posts as a loader would, waiting for room. */
    static void post(Bus bus, long writer, long from, long to) throws InterruptedException {
        for (long n = from; n < to; n++) {
            if (!bus.begin(TOPIC).to(writer).set(N, n).tryPost(Waits.SECONDS, TimeUnit.SECONDS)) {
                throw new AssertionError("the bus had no room for message " + n);
            }
        }
    }
}
