package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.CodecException;
import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The first block of a recording: what the recorder was told, with topics by name, and where the file starts.
 *
 * @param mark a random number that starts each of its checkpoints, so that they can be found from the end
 * @param startedMillis the wall clock when the recorder started, or 0 in version 1
 * @param firstFrame 0 unless the file has been trimmed
 */
public record Setup(
        boolean inputsOnly,
        Map<String, String> notes,
        Set<String> inputs,
        Set<String> excluded,
        long mark,
        long startedMillis,
        long firstFrame) {
    public static final int MAX_NOTES = 1 << 10;
    /** For all keys and values together. */
    public static final int MAX_NOTE_BYTES = 1 << 20;

    private static final int MAX_TOPICS = 1 << 16;

    public Setup {
        notes = Collections.unmodifiableMap(new LinkedHashMap<>(notes));
        inputs = new HashSet<>(inputs);
        excluded = new HashSet<>(excluded);
    }

    /** Describes a recording that starts now. */
    public Setup(boolean inputsOnly, Map<String, String> notes, Set<String> inputs, Set<String> excluded) {
        this(
                inputsOnly,
                notes,
                inputs,
                excluded,
                ThreadLocalRandom.current().nextLong(),
                System.currentTimeMillis(),
                0);
    }

    Setup trimmedTo(long frame) {
        return new Setup(inputsOnly, notes, inputs, excluded, mark, startedMillis, frame);
    }

    /** Reads a recording's first block. */
    static Setup read(BlockReader blocks) throws IOException {
        if (blocks.next() != Format.SETUP) {
            throw new CodecException(
                    "nothing of it is left: " + (blocks.damage() == null ? "it has no set-up block" : blocks.damage()));
        }
        ByteReader in = blocks.body;
        boolean old = blocks.version() == 1;
        boolean inputsOnly = in.getCount(1, "the inputs-only flag") == 1;
        Map<String, String> notes = new LinkedHashMap<>();
        for (int left = in.getCount(MAX_NOTES, "the number of notes"); left > 0; left--) {
            notes.put(readNote(in, old), readNote(in, old));
        }
        Set<String> inputs = readNames(in);
        Set<String> excluded = readNames(in);
        return old
                ? new Setup(inputsOnly, notes, inputs, excluded, 0, 0, 0)
                : new Setup(
                        inputsOnly,
                        notes,
                        inputs,
                        excluded,
                        in.getLong(),
                        in.getSigned(),
                        blocks.getNatural("the first frame"));
    }

    private static String readNote(ByteReader in, boolean old) throws CodecException {
        return old ? in.getString(MAX_NOTE_BYTES) : in.getText(2 * MAX_NOTE_BYTES); // a text may be UTF-16
    }

    private static Set<String> readNames(ByteReader in) throws CodecException {
        Set<String> names = new HashSet<>();
        for (int left = in.getCount(MAX_TOPICS, "the number of topics"); left > 0; left--) {
            names.add(in.getName());
        }
        return names;
    }

    void write(BlockWriter blocks) throws IOException {
        ByteWriter out = blocks.begin(Format.SETUP);
        out.putVarint(inputsOnly ? 1 : 0);
        out.putVarint(notes.size());
        notes.forEach((key, value) -> {
            out.putText(key);
            out.putText(value);
        });
        writeNames(inputs, out);
        writeNames(excluded, out);
        out.putLong(mark);
        out.putSigned(startedMillis);
        out.putVarint(firstFrame);
        blocks.end();
    }

    private static void writeNames(Set<String> names, ByteWriter out) {
        out.putVarint(names.size());
        names.stream().sorted().forEach(out::putString);
    }
}
