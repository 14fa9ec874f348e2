package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.CodecException;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** What a recorder was told before it started: the first block of a recording. Topics go by name. */
public record Setup(boolean inputsOnly, Map<String, String> notes, Set<String> inputs, Set<String> excluded) {
    public static final int MAX_NOTES = 1 << 10;
    /** For all keys and values together. */
    public static final int MAX_NOTE_BYTES = 1 << 20;

    private static final int MAX_TOPICS = 1 << 16;

    public Setup {
        notes = Collections.unmodifiableMap(new LinkedHashMap<>(notes));
        inputs = new HashSet<>(inputs);
        excluded = new HashSet<>(excluded);
    }

    static Setup read(ByteReader in) throws CodecException {
        boolean inputsOnly = in.getCount(1, "the inputs-only flag") == 1;
        Map<String, String> notes = new LinkedHashMap<>();
        for (int left = in.getCount(MAX_NOTES, "the number of notes"); left > 0; left--) {
            notes.put(in.getString(MAX_NOTE_BYTES), in.getString(MAX_NOTE_BYTES));
        }
        return new Setup(inputsOnly, notes, readNames(in), readNames(in));
    }

    private static Set<String> readNames(ByteReader in) throws CodecException {
        Set<String> names = new HashSet<>();
        for (int left = in.getCount(MAX_TOPICS, "the number of topics"); left > 0; left--) {
            names.add(in.getName());
        }
        return names;
    }

    void write(ByteWriter out) {
        out.putVarint(inputsOnly ? 1 : 0);
        out.putVarint(notes.size());
        notes.forEach((key, value) -> {
            out.putString(key);
            out.putString(value);
        });
        writeNames(inputs, out);
        writeNames(excluded, out);
    }

    private static void writeNames(Set<String> names, ByteWriter out) {
        out.putVarint(names.size());
        names.stream().sorted().forEach(out::putString);
    }
}
