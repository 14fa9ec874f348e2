package io.tickbus.record.internal.rows;

import io.tickbus.record.internal.codec.Cbor;
import java.util.Arrays;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.JacksonIOException;

/** What can be done with the bytes of an object, as {@link Row#get} gives them, without the game's classes. */
public final class StoredValues {
    private StoredValues() {}

    /** Writes the object as one JSON value. An error calls it {@code where}. */
    public static void writeJson(int version, byte[] value, String where, JsonGenerator json) throws CodecException {
        try (JsonParser parser = Cbor.newFactory().createParser(ObjectReadContext.empty(), value)) {
            parser.nextToken();
            json.copyCurrentStructureExact(parser);
        } catch (JacksonIOException unwritable) {
            throw unwritable;
        } catch (RuntimeException malformed) {
            String reason =
                    malformed instanceof JacksonException known ? known.getOriginalMessage() : malformed.toString();
            throw new CodecException(where + " cannot be read: " + Printable.of(reason));
        }
    }

    /** Tells whether two stored objects are the same. */
    public static boolean same(int version, byte[] one, int otherVersion, byte[] other) throws CodecException {
        return Arrays.equals(one, other);
    }
}
