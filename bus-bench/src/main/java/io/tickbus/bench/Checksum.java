package io.tickbus.bench;

import static java.lang.Float.floatToRawIntBits;

/** What a handler adds up. It sums integers, which are exact in any order and cheaper to chain than floats. */
public final class Checksum {
    private Checksum() {}

    /** The weights differ so that two swapped fields show. */
    public static long of(long entity, float x, float y, float z) {
        return entity + floatToRawIntBits(x) + 2L * floatToRawIntBits(y) + 4L * floatToRawIntBits(z);
    }

    /** What the message about this entity should add, worked out with no bus. */
    public static long expected(int entity) {
        return of(entity, Payload.x(entity), Payload.y(entity), Payload.z(entity));
    }

    public static void verify(String receiver, long expected, long actual) {
        if (actual != expected) {
            throw new IllegalStateException("the checksum of " + receiver + " is " + actual + ", not " + expected
                    + ": a message was lost, repeated, changed or misdelivered");
        }
    }
}
