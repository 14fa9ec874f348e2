package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Row;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** The retained values of the declared topics, as a recording's rows leave them. */
public final class RetainedState {
    /** As on a bus. */
    private static final int MAX_KEYS = 1 << 20;

    private final Map<String, Map<OptionalLong, Value>> byTopic = new HashMap<>();
    private long changes;
    private int keys;

    private record Value(long age, Row row) {}

    /** Follows the entry that was last read, which {@linkplain EntryReader#changesRetained changes} a value. */
    void apply(int entry, Row row) throws CodecException {
        if (row.definition().bind() == null) {
            return;
        }
        Map<OptionalLong, Value> values = byTopic.computeIfAbsent(row.schema().name(), name -> new HashMap<>());
        OptionalLong target = row.hasTarget() ? OptionalLong.of(row.target()) : OptionalLong.empty();
        keys -= values.size();
        if (!row.isForget()) {
            values.put(target, new Value(changes++, row.copy()));
        } else if (row.hasTarget() || entry == Entry.GAP) {
            values.remove(target);
        } else {
            values.clear();
        }
        keys += values.size();
        if (keys > MAX_KEYS) {
            throw new CodecException("it retains more than the " + MAX_KEYS + " values that a bus can");
        }
    }

    public Deque<Row> oldestFirst() {
        return byTopic.values().stream()
                .flatMap(values -> values.values().stream())
                .sorted(Comparator.comparingLong(Value::age))
                .map(Value::row)
                .collect(Collectors.toCollection(ArrayDeque::new));
    }
}
