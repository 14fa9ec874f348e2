package io.tickbus.record.internal.command;

import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Printable;
import io.tickbus.record.internal.rows.Row;
import io.tickbus.record.internal.rows.TopicSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which messages a dump wants, by topic, target and field. It refuses a name that the file does not have. */
final class Selection {
    private static final int MAX_LISTED = 40;

    @Option(names = "--topic", paramLabel = "NAME", description = "Only this topic. May be repeated.")
    Set<String> topics = new LinkedHashSet<>();

    @Option(names = "--target", paramLabel = "ID", description = "Only messages to this target. May be repeated.")
    Set<Long> targets = new HashSet<>();

    @Option(
            names = "--where",
            paramLabel = "FIELD=VALUE",
            description =
                    "Only messages with this value, as in damage=12 or loot.name=gold. If repeated, all must hold.")
    List<Where> conditions = new ArrayList<>();

    private final Set<String> found = new HashSet<>();
    private final NavigableSet<String> someTopics = new TreeSet<>();
    private final NavigableSet<String> someFields = new TreeSet<>();
    private @Nullable TopicSchema last;

    /** Notes a row of the file. */
    @SuppressWarnings("ReferenceEquality") // only to spare the work for a run of one topic
    void see(Row row, int version) throws CodecException {
        TopicSchema schema = row.schema();
        boolean isWanted = topics.isEmpty() || topics.contains(schema.name());
        for (int index = 0; isWanted && index < conditions.size(); index++) {
            conditions.get(index).see(row, version);
        }
        if (schema == last || (topics.isEmpty() && conditions.isEmpty())) {
            return;
        }
        last = schema;
        list(someTopics, schema.name());
        if (topics.contains(schema.name())) {
            found.add(schema.name());
        }
        if (isWanted) {
            schema.columns().forEach(column -> list(someFields, column.name()));
        }
    }

    private static void list(NavigableSet<String> names, String name) {
        if (names.add(name) && names.size() > MAX_LISTED + 1) {
            names.pollLast();
        }
    }

    private static String quoted(Set<String> names) {
        String listed = names.stream().limit(MAX_LISTED).map(Printable::quote).collect(Collectors.joining(", "));
        return names.isEmpty() ? "none" : listed + (names.size() > MAX_LISTED ? " and more, which info lists" : "");
    }

    /** Throws if it asks for something that was not {@linkplain #see seen}. */
    void check() throws IOException {
        for (String topic : topics) {
            if (!found.contains(topic)) {
                throw new IOException("the file stores no message of topic " + Printable.quote(topic)
                        + "; its topics are " + quoted(someTopics));
            }
        }
        for (Where condition : conditions) {
            condition.check(quoted(someFields));
        }
    }

    boolean isOfAll() {
        return topics.isEmpty() && targets.isEmpty() && conditions.isEmpty();
    }

    boolean wants(Row row, int version) throws CodecException {
        boolean wanted = (topics.isEmpty() || topics.contains(row.schema().name()))
                && (targets.isEmpty() || (row.hasTarget() && targets.contains(row.target())));
        for (int index = 0; wanted && index < conditions.size(); index++) {
            wanted = conditions.get(index).holds(row, version);
        }
        return wanted;
    }
}
