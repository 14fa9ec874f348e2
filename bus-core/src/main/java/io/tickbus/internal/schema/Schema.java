package io.tickbus.internal.schema;

import io.tickbus.Topic;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.util.Checks;
import io.tickbus.internal.util.Text;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a topic is: its name, its ID, and either its fields or the type of its value. A {@link Topic} is its handle. */
public final class Schema<T> {
    private final String name;
    private final long id;
    private final int index;
    private final boolean carriesValue;
    private final Layout<T> layout;
    private final Topic<T> topic;
    private volatile @Nullable WeakType valueType;

    Schema(String name, long id, int index, @Nullable WeakType valueType, Function<Schema<T>, Topic<T>> handle) {
        this.name = name;
        this.id = id;
        this.index = index;
        this.carriesValue = valueType != null;
        this.valueType = valueType;
        this.layout = new Layout<>(index);
        this.topic = handle.apply(this);
    }

    public String name() {
        return name;
    }

    public long id() {
        return id;
    }

    /** Returns its number among this JVM's topics, from 1. */
    public int index() {
        return index;
    }

    /** Returns the header that a draft starts with. */
    public int draftHeader() {
        return Header.of(index) | (carriesValue ? Header.LACKS_VALUE : 0);
    }

    public Topic<T> topic() {
        return topic;
    }

    public Layout<T> layout() {
        return layout;
    }

    public @Nullable WeakType valueType() {
        return valueType;
    }

    boolean carriesValue() {
        return carriesValue;
    }

    WeakType requireValueType() {
        WeakType type = valueType;
        if (type == null) {
            throw new IllegalStateException(
                    "topic " + Text.quote(name) + " carries no value; use its fields, or declare it with Topic.of");
        }
        return type;
    }

    public void checkValue(Object value) {
        WeakType type = requireValueType();
        if (!type.isInstance(Checks.given(value, "value"))) {
            throw new IllegalArgumentException("topic " + Text.quote(name) + " was given " + Fields.describeValue(value)
                    + "; pass an instance of " + Text.of(type.name()));
        }
    }

    void redeclare(@Nullable WeakType again) {
        String before = describe(valueType);
        if (!before.equals(describe(again))) {
            throw new IllegalArgumentException("topic " + Text.quote(name) + " is declared by " + Text.of(before)
                    + " and now by " + Text.of(describe(again)) + "; declare it one way, or rename one of them");
        }
        valueType = again;
    }

    private static String describe(@Nullable WeakType type) {
        return type == null ? "Topic.named" : "Topic.of with " + type.name();
    }
}
