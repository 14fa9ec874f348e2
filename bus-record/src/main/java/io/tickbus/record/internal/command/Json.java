package io.tickbus.record.internal.command;

import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Column;
import io.tickbus.record.internal.rows.Row;
import io.tickbus.record.internal.rows.StoredValues;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.SerializableString;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.io.CharacterEscapes;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Writes messages as JSON, in printable ASCII only, so that no name or string can do anything to a terminal. */
final class Json {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .characterEscapes(new WithDelete())
            .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .rootValueSeparator("")
            .build();

    private final JsonGenerator json;

    /** JSON lets this one control character through. */
    private static final class WithDelete extends CharacterEscapes {
        private static final long serialVersionUID = 1;

        @Override
        public int[] getEscapeCodesForAscii() {
            int[] codes = standardAsciiEscapesForJSON();
            codes[0x7f] = ESCAPE_STANDARD;
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return null;
        }
    }

    Json(Writer out) {
        json = JSON.createGenerator(ObjectWriteContext.empty(), out);
    }

    /** Writes the item that was last read, which is a row, a gap or a timeline, and a line break. */
    void writeLine(Source source, Source.Item item) throws CodecException {
        json.writeStartObject();
        source.writePlace(json);
        if (item != Source.Item.TIMELINE) {
            writeRow(source.row(), source.version(), item == Source.Item.GAP);
        }
        json.writeEndObject();
        json.writeRaw('\n');
        json.flush();
    }

    private void writeRow(Row row, int version, boolean isGap) throws CodecException {
        json.writeStringProperty("topic", row.schema().name());
        if (row.hasTarget()) {
            json.writeNumberProperty("target", row.target());
        }
        if (row.origin() != null) {
            json.writeStringProperty("origin", row.origin());
        }
        if (row.isRetained()) {
            json.writeBooleanProperty("retained", true);
        }
        if (isGap) {
            return;
        } else if (row.isForget()) {
            json.writeBooleanProperty("forget", true);
        } else if (row.schema().carriesValue()) {
            writeColumns(row, version);
        } else {
            json.writeObjectPropertyStart("fields");
            writeColumns(row, version);
            json.writeEndObject();
        }
    }

    private void writeColumns(Row row, int version) throws CodecException {
        List<Column> columns = row.schema().columns();
        for (int index = 0; index < columns.size(); index++) {
            json.writeName(columns.get(index).name());
            Object value = row.get(index);
            if (value instanceof Long number) {
                json.writeNumber(number);
            } else if (value instanceof Float number) {
                json.writeNumber(number);
            } else if (value instanceof Double number) {
                json.writeNumber(number);
            } else if (value instanceof Boolean flag) {
                json.writeBoolean(flag);
            } else if (value instanceof byte[] object) {
                StoredValues.writeJson(version, object, row.schema().describe(columns.get(index)), json);
            } else {
                json.writeString((String) value);
            }
        }
    }

    /** Returns a stored object as a dump shows it, with its numbers as they are printed. */
    static JsonNode treeOf(int version, byte @Nullable [] object, String where) throws CodecException {
        if (object == null) {
            return Trees.MAPPER.nullNode();
        }
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new Json(text).json) {
            StoredValues.writeJson(version, object, where, json);
        }
        return Trees.MAPPER.readTree(text.toString());
    }

    /** Apart, since a mapper takes a while to start and most dumps need none. */
    private static final class Trees {
        static final JsonMapper MAPPER = JsonMapper.builder()
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .build();
    }
}
