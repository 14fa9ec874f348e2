package io.tickbus.record.internal.rows;

import io.tickbus.Field;
import io.tickbus.Topic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A topic as it is stored: its name, and its columns in the order of a row. It refers to no class. */
public record TopicSchema(String name, List<Column> columns) {
    static final int MAX_COLUMNS = 255;

    /** Describes a topic as it is declared now. Columns go by name, so the order of declaration leaves no trace. */
    public static TopicSchema of(Topic<?> topic) {
        return of(topic, ObjectCodec.LATEST);
    }

    /** Describes it for a reader of that version of the format. */
    public static TopicSchema of(Topic<?> topic, int version) {
        return of(topic, topic.fields(), version);
    }

    static TopicSchema of(Topic<?> topic, List<? extends Field<?>> fields, int version) {
        List<Column> columns = new ArrayList<>();
        topic.valueType().ifPresent(type -> columns.add(Column.of("value", Kind.VALUE, type, version)));
        fields.forEach(field -> columns.add(Column.of(field.name(), Kind.of(field), field.type(), version)));
        columns.sort(Comparator.comparing(Column::name));
        return new TopicSchema(topic.name(), List.copyOf(columns));
    }

    public static TopicSchema read(ByteReader in) throws CodecException {
        String name = in.getName();
        int count = in.getCount(MAX_COLUMNS, "the number of fields");
        List<Column> columns = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            columns.add(Column.read(in));
        }
        if (columns.stream().map(Column::name).distinct().count() < count) {
            throw new CodecException("topic " + Printable.quote(name) + " lists a field twice");
        }
        if (count > 1 && columns.stream().anyMatch(column -> column.kind() == Kind.VALUE)) {
            throw new CodecException("topic " + Printable.quote(name) + " lists both a value and fields");
        }
        return new TopicSchema(name, List.copyOf(columns));
    }

    public void write(ByteWriter out) {
        out.putString(name);
        out.putVarint(columns.size());
        columns.forEach(column -> column.write(out));
    }

    byte[] toBytes() {
        ByteWriter out = new ByteWriter(64);
        write(out);
        return out.toArray();
    }

    public boolean carriesValue() {
        return !columns.isEmpty() && columns.get(0).kind() == Kind.VALUE;
    }

    /** Returns the place in a row of the column with this name, or -1. */
    public int indexOf(String column) {
        for (int index = 0; index < columns.size(); index++) {
            if (columns.get(index).name().equals(column)) {
                return index;
            }
        }
        return -1;
    }

    /** Throws, naming topic and field, unless rows written by this schema can be read as {@code declared}. */
    public void checkReadableAs(TopicSchema declared) throws CodecException {
        if (carriesValue() != declared.carriesValue()) {
            throw clash(describe(null), describeContents(), declared.describeContents());
        }
        for (Column column : columns) {
            int index = declared.indexOf(column.name());
            if (index >= 0 && !hasTypeOf(column, declared.columns.get(index))) {
                throw clash(
                        describe(column),
                        column.describeType(),
                        declared.columns.get(index).describeType());
            }
        }
    }

    /** A value whose type has the topic's own name is of a bound class, which the other side may know by any name. */
    private boolean hasTypeOf(Column stored, Column declared) {
        return stored.hasTypeOf(declared)
                || (carriesValue()
                        && (stored.type().equals(name) || declared.type().equals(name)));
    }

    /** Names a column, or with null the topic, for an error. */
    public String describe(@Nullable Column column) {
        String topic = "topic " + Printable.quote(name);
        if (column == null) {
            return topic;
        }
        return (column.kind() == Kind.VALUE ? "the value" : "field " + Printable.quote(column.name())) + " of " + topic;
    }

    private String describeContents() {
        return carriesValue() ? columns.get(0).describeType() : "fields";
    }

    private static CodecException clash(String what, String written, String declared) {
        return new CodecException(what + " was written as " + written + " and is declared here as " + declared
                + "; keep the type, or give it a new name");
    }
}
