package io.tickbus.internal.util;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The argument checks that several types share. None allocates unless it fails. */
public final class Checks {
    public static final int MAX_NAME_LENGTH = 256;

    private Checks() {}

    public static <T> T given(@Nullable T value, String what) {
        if (value == null) {
            throw new NullPointerException(what + " is null; pass one, and see that it is initialised by now");
        }
        return value;
    }

    public static String name(String name, String what) {
        if (given(name, what).length() > MAX_NAME_LENGTH) {
            throw new IllegalArgumentException(what + " " + Text.quote(name.substring(0, 40) + "...") + " has "
                    + name.length() + " characters; shorten it to at most " + MAX_NAME_LENGTH);
        }
        if (name.isBlank()) {
            throw new IllegalArgumentException(what + " " + Text.quote(name) + " is blank; give it a visible name");
        }
        return name;
    }

    public static long notNegative(long value, String what) {
        if (value < 0) {
            throw new IllegalArgumentException(what + " " + value + " is negative; pass 0 or more");
        }
        return value;
    }

    /** A negative timeout is one that has run out, as in {@code java.util.concurrent}: "deadline minus now" can be. */
    public static long nanos(long timeout, TimeUnit unit) {
        return given(unit, "unit").toNanos(Math.max(0, timeout));
    }
}
