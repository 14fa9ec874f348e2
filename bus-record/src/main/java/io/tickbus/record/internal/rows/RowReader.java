package io.tickbus.record.internal.rows;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a run of rows, which may come in pieces that each end between entries. Whatever the bytes, it throws nothing
 * but {@link CodecException}, and its memory is bounded. After one, the run is lost until a {@link #reset}.
 */
public final class RowReader {
    private final int maxObjectBytes;
    private final Row row = new Row(TopicSchema.MAX_COLUMNS);
    private Definition[] definitions = new Definition[16];
    private long[] lastTargets = new long[16];
    private int count;
    private int definitionBytes;

    /** Each run repeats the definitions of the one before. Finding them by their bytes saves the garbage. */
    private final Map<ByteBuffer, Definition> seen = new HashMap<>();

    private ByteBuffer probe = ByteBuffer.allocate(0);
    private int seenBytes;

    public RowReader(int maxObjectBytes) {
        this.maxObjectBytes = maxObjectBytes;
    }

    /** Starts a new run. */
    public void reset() {
        Arrays.fill(definitions, 0, count, null);
        count = 0;
        definitionBytes = 0;
        if (seenBytes > Tag.MAX_DEFINITION_BYTES / 8) {
            seen.clear();
            seenBytes = 0;
        }
    }

    /** Returns the row that {@link #next} last read. It is valid until the next call, while the bytes are unchanged. */
    public Row row() {
        return row;
    }

    /**
     * Reads on to the next row, or the next entry that is not the codec's.
     *
     * @return {@link Tag#ROW}; {@link Tag#END}; or a tag from {@link Tag#FIRST_FREE} to 15, whose contents the caller
     *     must then read
     */
    public int next(ByteReader in) throws CodecException {
        int mark = 0;
        String origin = null;
        while (in.remaining() > 0 || mark != 0 || origin != null) {
            int tag = in.getCount(Integer.MAX_VALUE, "a tag");
            if (tag >= Tag.ROW) {
                readRow(tag - Tag.ROW, mark, origin, in);
                return Tag.ROW;
            } else if (tag == Tag.ORIGIN && origin == null) {
                origin = in.getName();
            } else if (mark != 0 || origin != null) {
                throw new CodecException("a row's mark or origin is followed by tag " + tag + ", not by the row");
            } else if (tag == Tag.DEFINITION) {
                define(in);
            } else if (tag < Tag.FIRST_FREE) {
                mark = tag;
            } else {
                return tag;
            }
        }
        return Tag.END;
    }

    private void readRow(int head, int mark, @Nullable String origin, ByteReader in) throws CodecException {
        int number = head >> 1;
        if (number >= count) {
            throw new CodecException("a row names definition " + number + " of " + count);
        }
        Row row = this.row;
        Definition definition = definitions[number];
        if (row.definition != definition) { // a store of a reference costs more than this test
            row.definition = definition;
        }
        row.mark = mark;
        row.origin = origin;
        row.hasTarget = (head & 1) != 0;
        row.target = row.hasTarget ? (lastTargets[number] += in.getSigned()) : 0;
        if (mark == Tag.FORGET) {
            return;
        } else if (definition.isAllFloats) {
            in.getInts(row.values, definition.kinds.length);
        } else {
            readFields(definition, row.values, in);
        }
    }

    private void readFields(Definition definition, long[] values, ByteReader in) throws CodecException {
        int[] kinds = definition.kinds;
        for (int index = 0; index < kinds.length; index++) {
            values[index] = switch (kinds[index]) {
                case Kind.FLOAT -> in.getInt();
                case Kind.DOUBLE -> in.getLong();
                case Kind.INT -> readInt(in);
                case Kind.LONG -> in.getSigned();
                case Kind.BOOLEAN -> in.getCount(1, "a boolean");
                case Kind.ENUM -> in.getCount(definition.maxCodes[index], "the code of an enum constant");
                default -> readObject(in);
            };
        }
    }

    private static long readInt(ByteReader in) throws CodecException {
        long value = in.getSigned();
        if (value != (int) value) {
            throw new CodecException("an int field holds " + value);
        }
        return value;
    }

    private long readObject(ByteReader in) throws CodecException {
        int length = in.getCount(maxObjectBytes, "the size of an object");
        row.source = in.array();
        return Row.slice(in.take(length), length);
    }

    @SuppressWarnings("ByteBufferBackingArray") // the probe wraps a whole array
    private void define(ByteReader in) throws CodecException {
        int length = in.getCount(Tag.MAX_DEFINITION_BYTES - definitionBytes, "the size of a definition");
        if (count == Tag.MAX_DEFINITIONS) {
            throw ByteReader.pastLimit("the number of definitions", count + 1L, Tag.MAX_DEFINITIONS);
        }
        int offset = in.take(length);
        if (probe.array() != in.array()) {
            probe = ByteBuffer.wrap(in.array());
        }
        Definition definition = seen.get(probe.limit(offset + length).position(offset));
        if (count == definitions.length) {
            definitions = Arrays.copyOf(definitions, 2 * count);
            lastTargets = Arrays.copyOf(lastTargets, 2 * count);
        }
        definitions[count] =
                definition != null ? definition : parse(Arrays.copyOfRange(in.array(), offset, offset + length));
        lastTargets[count++] = 0;
        definitionBytes += length;
    }

    private Definition parse(byte[] bytes) throws CodecException {
        ByteReader in = new ByteReader().wrap(bytes, 0, bytes.length);
        Definition definition = new Definition(TopicSchema.read(in));
        if (in.remaining() > 0) {
            throw new CodecException("a definition has " + in.remaining() + " bytes after its last field");
        }
        seen.put(ByteBuffer.wrap(bytes), definition);
        seenBytes += bytes.length;
        return definition;
    }
}
