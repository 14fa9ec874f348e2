package io.tickbus.record.internal.command;

import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Column;
import io.tickbus.record.internal.rows.Kind;
import io.tickbus.record.internal.rows.Printable;
import io.tickbus.record.internal.rows.Row;
import io.tickbus.record.internal.rows.TopicSchema;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.TypeConversionException;
import tools.jackson.databind.JsonNode;

/**
 * A condition on a message, as {@code FIELD=VALUE}. The field may go on into an object, as in {@code loot.name}, and the
 * parts of a topic's one value need no {@code value.} before them.
 */
final class Where {
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(\\d{1,400}\\.?\\d{0,400}|\\.\\d{1,400})([eE][+-]?\\d{1,3})?");
    private static final List<String> NOT_FINITE = List.of("NaN", "Infinity", "-Infinity");

    private final String field;
    private final String value;
    private final @Nullable BigDecimal number;

    /** Whether some topic has the field, and whether in some topic it could have the value. */
    private boolean known;

    private boolean possible;
    private String takes = "";

    Where(String text) {
        int equals = text.indexOf('=');
        if (equals < 1) {
            throw new TypeConversionException(
                    Printable.quote(text) + " is not a condition; write FIELD=VALUE, as in damage=12");
        }
        field = text.substring(0, equals).strip();
        value = text.substring(equals + 1);
        number = NUMBER.matcher(value.strip()).matches() ? new BigDecimal(value.strip()) : null;
    }

    /** Notes a message that will be tested. */
    void see(Row row, int version) throws CodecException {
        int index = possible ? -1 : indexIn(row.schema());
        if (index < 0) {
            return;
        }
        Column column = row.schema().columns().get(index);
        if (!field.equals(column.name())
                && (row.isForget() || partOf(row, index, version).isMissingNode())) {
            return;
        }
        String word = value.strip();
        known = true;
        takes = column.kind() == Kind.ENUM ? "one of " + column.constants() : "of type " + column.describeType();
        possible |= switch (column.kind()) {
            case Kind.INT, Kind.LONG ->
                number != null && number.stripTrailingZeros().scale() <= 0;
            case Kind.FLOAT, Kind.DOUBLE -> number != null || NOT_FINITE.contains(word);
            case Kind.BOOLEAN -> word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false");
            case Kind.ENUM -> word.equals("null") || column.constants().contains(word);
            default -> true;
        };
    }

    /** Throws if no message could meet it, which is more likely a slip than a question. */
    void check(String fields) throws IOException {
        if (!known) {
            throw new IOException("no message has a field " + Printable.quote(field) + "; the fields are " + fields);
        } else if (!possible) {
            throw new IOException(
                    "field " + Printable.quote(field) + " cannot be " + Printable.quote(value) + ": it is " + takes);
        }
    }

    private int indexIn(TopicSchema schema) {
        int whole = schema.indexOf(field);
        for (int index = 0; whole < 0 && index < schema.columns().size(); index++) {
            Column column = schema.columns().get(index);
            if (schema.carriesValue() || (column.kind() == Kind.OBJECT && field.startsWith(column.name() + "."))) {
                return index;
            }
        }
        return whole;
    }

    boolean holds(Row row, int version) throws CodecException {
        int index = row.isForget() ? -1 : indexIn(row.schema());
        if (index < 0) {
            return false;
        }
        boolean isObject = row.schema().columns().get(index).kind() >= Kind.OBJECT;
        return isObject ? is(partOf(row, index, version)) : is(row.get(index));
    }

    private JsonNode partOf(Row row, int index, int version) throws CodecException {
        Column column = row.schema().columns().get(index);
        JsonNode object =
                Json.treeOf(version, (byte[]) row.get(index), row.schema().describe(column));
        String prefix = column.name() + ".";
        String path = field.startsWith(prefix) ? field.substring(prefix.length()) : field;
        return field.equals(column.name())
                ? object
                : object.at("/" + path.replace("~", "~0").replace("/", "~1").replace('.', '/'));
    }

    private boolean is(@Nullable Object actual) {
        if (number != null && actual instanceof Long whole) {
            return number.compareTo(BigDecimal.valueOf(whole)) == 0;
        } else if (number != null && actual instanceof Float single) {
            return number.floatValue() == single;
        } else if (number != null && actual instanceof Double real) {
            return number.doubleValue() == real;
        }
        String text = String.valueOf(actual);
        return actual instanceof Boolean ? text.equalsIgnoreCase(value.strip()) : text.equals(value.strip());
    }

    /** A string may be given bare or in quotes, and anything else as {@code dump} prints it. */
    private boolean is(JsonNode node) {
        if (node.isNumber()) {
            return number != null && number.compareTo(node.decimalValue()) == 0;
        }
        return (node.isString() && node.stringValue().equals(value))
                || (!node.isMissingNode() && node.toString().equals(value.strip()));
    }
}
