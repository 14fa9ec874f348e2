package io.tickbus.record.internal.rows;

import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Hashes;
import io.tickbus.record.internal.tree.Likeness;
import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.TreePrinter;
import io.tickbus.record.internal.tree.TreeReader;
import java.io.StringWriter;
import java.util.Arrays;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;

/** What can be done with the bytes of an object, as {@link Row#get} gives them, without the game's classes. */
public final class StoredValues {
    /** That of a file, which is the greatest. */
    private static final int MAX_BYTES = 4 << 20;

    private StoredValues() {}

    /** Writes the object as one JSON value. An error calls it {@code where}. */
    public static void writeJson(int version, byte[] value, String where, JsonGenerator json) throws CodecException {
        try {
            if (version == 1) {
                new TreePrinter(json).printVersionOne(value);
            } else {
                new TreePrinter(json).print(treeOf(value));
            }
        } catch (JacksonIOException unwritable) {
            throw unwritable;
        } catch (RuntimeException malformed) {
            throw unreadable(where, malformed);
        }
    }

    /**
     * Tells whether two stored objects are the same. In version 2 a field that one lacks is zero there, and the order
     * of a hash set does not count. Objects of different versions are the same if they print the same.
     */
    public static boolean same(int version, byte[] one, int otherVersion, byte[] other) throws CodecException {
        if (version != otherVersion) {
            return toJson(version, one).equals(toJson(otherVersion, other));
        } else if (version == 1 || Arrays.equals(one, other)) {
            return Arrays.equals(one, other);
        }
        try {
            Node first = treeOf(one);
            Node second = treeOf(other);
            return Hashes.of(first) == Hashes.of(second) && Likeness.same(first, second);
        } catch (RuntimeException malformed) {
            throw unreadable("an object", malformed);
        }
    }

    static String toJson(int version, byte[] value) throws CodecException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
            writeJson(version, value, "an object", json);
        }
        return text.toString();
    }

    private static Node treeOf(byte[] value) {
        return TreeReader.read(value, 0, value.length, MAX_BYTES);
    }

    private static CodecException unreadable(String where, RuntimeException malformed) {
        return new CodecException(
                where + " cannot be read: " + Printable.of(Fault.of(malformed).describe()));
    }
}
