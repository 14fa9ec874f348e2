package io.tickbus.record.internal.rows;

/**
 * The varint that starts each entry in a run of rows.
 *
 * <pre>
 * 0        a definition: its length, then a schema. Definitions are numbered from 0
 * 1, 2     the next row is retained; is a forget, and has no fields
 * 3        the next row came from a peer, whose name follows
 * 4 to 15  left to the file or the wire
 * 16 + 2n  a row of definition n: its fields
 * 17 + 2n  the same with a target first, as the difference from the last one of definition n
 * </pre>
 */
public final class Tag {
    static final int DEFINITION = 0;
    static final int RETAINED = 1;
    static final int FORGET = 2;
    static final int ORIGIN = 3;

    /** The first of the tags that the codec hands to its caller. */
    public static final int FIRST_FREE = 4;

    public static final int ROW = 16;

    /** Not stored: {@link RowReader#next} has run out of bytes. */
    public static final int END = -1;

    /** These two hold between resets. */
    static final int MAX_DEFINITIONS = 1 << 15;

    static final int MAX_DEFINITION_BYTES = 1 << 19;

    private Tag() {}
}
