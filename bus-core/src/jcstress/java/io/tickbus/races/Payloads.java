package io.tickbus.races;

import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.ring.RingChain;
import io.tickbus.internal.util.Backoff;

/** Numbered payloads, for the tests that drive the ring without a bus. */
final class Payloads {
    private Payloads() {}

    /** Returns a chain of one slot, which cannot grow. */
    static RingChain oneSlot() {
        return new RingChain(1, 1, 0, true, size -> {});
    }

    /** Publishes and wakes the sleepers, as a post does. */
    static void post(RingChain chain, Payload message) {
        if (!chain.publishAtOnce(message, true) && chain.publish(message, null, 1, true, Backoff.FOREVER)) {
            chain.sleepers().wake();
        }
    }

    static Payload numbered(int number) {
        Payload payload = new Payload();
        payload.reset(Header.of(1), number);
        payload.putObject(0, number);
        return payload;
    }

    /** Returns the number of {@code payload}, or "!" if its parts disagree. */
    static String read(Payload payload) {
        return payload.object(0) instanceof Integer number && number == payload.topicId() ? number.toString() : "!";
    }
}
