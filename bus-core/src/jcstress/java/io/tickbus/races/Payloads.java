package io.tickbus.races;

import io.tickbus.internal.ring.Payload;

/** Numbered payloads, for the tests that drive the ring without a bus. */
final class Payloads {
    private Payloads() {}

    static Payload numbered(int number) {
        Payload payload = new Payload();
        payload.reset(1, number);
        payload.putObject(0, number);
        return payload;
    }

    /** Returns the number of {@code payload}, or "!" if its parts disagree. */
    static String read(Payload payload) {
        return payload.object(0) instanceof Integer number && number == payload.topicId() ? number.toString() : "!";
    }
}
