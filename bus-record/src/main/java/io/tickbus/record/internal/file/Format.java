package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.CodecException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * The two kinds of file. Each is a header and then blocks.
 *
 * <pre>
 * header   | 0x89 "TICKBUS"                    | version: u16 | kind: u16 |
 * block    | length: u32     | number: u32     | CRC of body: u32         | CRC of these 12 bytes: u32 |
 *          | body: a byte for its type, and its contents ...
 * </pre>
 */
public enum Format {
    RECORDING(1, "recording"),
    SNAPSHOT(2, "snapshot");

    /** The one that is written. Every earlier one is read. */
    public static final int VERSION = 2;

    /** A message has at most four, which fit in one block together. */
    public static final int MAX_OBJECT_BYTES = 4 << 20;

    static final int HEADER_BYTES = 12;
    static final int HEAD_BYTES = 16;
    static final int MAX_BODY_BYTES = 18 << 20;
    /** A writer starts a new run once it has this much. */
    static final int RUN_BYTES = 128 << 10;

    /** The types of block. */
    static final int SETUP = 1;

    static final int RUN = 2;
    static final int MORE = 3;
    static final int END = 4;
    static final int CHECKPOINT = 5;
    static final int SAVED = 6;
    static final int UNFINISHED = 7;

    private static final byte[] MAGIC = {(byte) 0x89, 'T', 'I', 'C', 'K', 'B', 'U', 'S'};

    private final int code;
    private final String noun;

    Format(int code, String noun) {
        this.code = code;
        this.noun = noun;
    }

    void writeHeader(OutputStream stream) throws IOException {
        ByteWriter out = new ByteWriter(HEADER_BYTES);
        out.putBytes(MAGIC, 0, MAGIC.length);
        out.putInt(VERSION | code << Short.SIZE);
        stream.write(out.toArray());
    }

    /** Tells whether a file says that it is of this kind. */
    public boolean isKindOf(Path file) throws IOException {
        try (InputStream stream = Files.newInputStream(file)) {
            byte[] header = stream.readNBytes(HEADER_BYTES);
            return header.length == HEADER_BYTES && header[HEADER_BYTES - Short.BYTES] == code;
        }
    }

    /** Returns the version. */
    int readHeader(InputStream stream) throws IOException {
        byte[] header = stream.readNBytes(HEADER_BYTES);
        int shared = Math.min(header.length, MAGIC.length);
        if (header.length == 0) {
            throw new CodecException("it is empty, and not a Tickbus " + noun);
        } else if (!Arrays.equals(header, 0, shared, MAGIC, 0, shared)) {
            throw new CodecException("it is not a Tickbus " + noun + ": it starts with other bytes");
        } else if (header.length < HEADER_BYTES) {
            throw new CodecException("it is cut short inside its header, after " + header.length + " bytes");
        }
        int word = new ByteReader().wrap(header, MAGIC.length, Integer.BYTES).getInt();
        int version = word & 0xffff;
        int kind = word >>> Short.SIZE;
        if (version < 1 || version > VERSION) {
            throw new CodecException("it is in format version " + version + ", and this Tickbus reads versions 1 to "
                    + VERSION + (version > VERSION ? "; use a newer Tickbus" : ""));
        }
        if (kind != code) {
            String actual = Arrays.stream(values())
                    .filter(format -> format.code == kind)
                    .map(format -> format.noun)
                    .findAny()
                    .orElse("file of unknown kind " + kind);
            throw new CodecException("it is a Tickbus " + actual + ", not a " + noun);
        }
        return version;
    }
}
