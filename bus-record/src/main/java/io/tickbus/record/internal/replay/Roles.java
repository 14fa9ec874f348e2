package io.tickbus.record.internal.replay;

import io.tickbus.Message;
import io.tickbus.record.internal.file.Setup;
import io.tickbus.record.internal.rows.Row;
import java.util.HashSet;
import java.util.Set;

/** Which topics a replay takes from the file, and which it delivers live and does not compare. It compares the rest. */
final class Roles {
    private final Set<String> inputs;
    private final Set<String> uncompared;
    private final Set<String> ignored;

    Roles(Setup setup, Set<String> ignored) {
        this.ignored = new HashSet<>(ignored);
        inputs = new HashSet<>(setup.inputs());
        inputs.removeAll(ignored);
        uncompared = new HashSet<>(setup.excluded());
        uncompared.addAll(ignored);
    }

    boolean isInput(Message<?> message) {
        return inputs.contains(message.topic().name());
    }

    boolean isInput(Row row) {
        return inputs.contains(row.schema().name());
    }

    boolean isUncompared(Message<?> message) {
        return uncompared.contains(message.topic().name());
    }

    boolean isIgnored(Row row) {
        return ignored.contains(row.schema().name());
    }

    boolean ignoresAny() {
        return !ignored.isEmpty();
    }
}
