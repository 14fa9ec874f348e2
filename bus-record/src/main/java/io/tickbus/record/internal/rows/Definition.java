package io.tickbus.record.internal.rows;

import io.tickbus.Topic;
import io.tickbus.record.internal.tree.Hashes;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A schema that was read, and the topic of that name in this JVM, if there is one. It never declares a topic. */
public final class Definition {
    static final Definition NONE = new Definition(new TopicSchema("", List.of()));

    final int[] kinds;
    /** By column, the greatest code of an enum. */
    final int[] maxCodes;

    final boolean isAllFloats;

    private final TopicSchema schema;
    private final long topicId;
    private @Nullable Binding binding;
    private boolean checked;

    Definition(TopicSchema schema) {
        this.schema = schema;
        topicId = Hashes.of(schema.name());
        kinds = schema.columns().stream().mapToInt(Column::kind).toArray();
        isAllFloats = Arrays.stream(kinds).allMatch(kind -> kind == Kind.FLOAT);
        maxCodes = schema.columns().stream()
                .mapToInt(column -> column.constants().size())
                .toArray();
    }

    public TopicSchema schema() {
        return schema;
    }

    /**
     * Matches it by name with the topic as that is declared now.
     *
     * @return null if no such topic has been declared yet
     * @throws CodecException if a type has changed
     */
    public @Nullable Binding bind() throws CodecException {
        Binding known = binding;
        return known != null && known.isCurrent() ? known : bindAgain();
    }

    @SuppressWarnings("unchecked") // the fields will come from this very topic
    private @Nullable Binding bindAgain() throws CodecException {
        Topic<Object> topic = (Topic<Object>) Topic.find(topicId).orElse(null);
        binding = topic == null || !topic.name().equals(schema.name()) ? null : new Binding(schema, topic);
        return binding;
    }

    /** Throws as {@link #bind} does, but looks only once. */
    public void check() throws CodecException {
        if (!checked) {
            bind();
            checked = true;
        }
    }
}
