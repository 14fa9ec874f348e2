package io.tickbus.record.internal.rows;

import io.tickbus.record.internal.rows.Nests.Nest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Jazzer's target for objects, which the profile "fuzz" runs with {@code -Dfuzz.target}. Whatever the bytes, a reader
 * gives an object or a {@link CodecException}, and an object that it gave is sound: it can be walked, and its tables
 * find their keys.
 */
public final class ValueFuzz {
    private static final Trips TRIPS = Trips.of(2, Nests.CODECS);

    private ValueFuzz() {}

    /** Seeds the corpus, which is the working directory. */
    public static void fuzzerInitialize() throws IOException {
        for (int seed = 0; seed < 300; seed++) {
            byte[] bytes = TRIPS.write(Nests.of(seed), Nest.class);
            if (bytes.length < 2_000) {
                Files.write(Path.of("nest-" + seed), bytes);
            }
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        isRead(input);
    }

    static boolean isRead(byte[] input) {
        for (int version = 1; version <= 2; version++) {
            try {
                StoredValues.toJson(version, input);
            } catch (CodecException refused) {
                // The one way in which it may fail.
            }
        }
        Nest nest;
        try {
            nest = TRIPS.read(input, Nest.class);
        } catch (CodecException refused) {
            if (refused.getMessage().contains("StackOverflowError")) {
                throw new AssertionError("the limit on nesting did not hold", refused);
            }
            return false;
        }
        String unused = Portrait.of(nest);
        return true;
    }
}
