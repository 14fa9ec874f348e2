package io.tickbus.record.internal.command;

import io.tickbus.record.internal.codec.Cbor;
import io.tickbus.record.internal.file.EntryReader;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Column;
import io.tickbus.record.internal.rows.Printable;
import io.tickbus.record.internal.rows.Row;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.SerializableString;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.io.CharacterEscapes;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.dataformat.cbor.CBORFactory;

/** Writes messages as JSON, in printable ASCII only, so that no name or string can do anything to a terminal. */
final class Json {
    private static final CBORFactory CBOR = Cbor.newFactory();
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

    /** Writes the message that was last read, with no line break. */
    void write(EntryReader entries) throws CodecException {
        Row row = entries.row();
        json.writeStartObject();
        json.writeNumberProperty("frame", entries.frame());
        json.writeNumberProperty("message", entries.messages() - 1);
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
        if (row.isForget()) {
            json.writeBooleanProperty("forget", true);
        } else if (row.schema().carriesValue()) {
            writeColumns(row);
        } else {
            json.writeObjectPropertyStart("fields");
            writeColumns(row);
            json.writeEndObject();
        }
        json.writeEndObject();
        json.flush();
    }

    private void writeColumns(Row row) throws CodecException {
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
            } else if (value instanceof byte[] cbor) {
                writeObject(cbor, row.schema().describe(columns.get(index)));
            } else {
                json.writeString((String) value);
            }
        }
    }

    private void writeObject(byte[] cbor, String where) throws CodecException {
        try (JsonParser parser = CBOR.createParser(ObjectReadContext.empty(), cbor)) {
            parser.nextToken();
            json.copyCurrentStructureExact(parser);
        } catch (JacksonIOException unwritable) {
            throw unwritable;
        } catch (RuntimeException malformed) {
            String reason =
                    malformed instanceof JacksonException known ? known.getOriginalMessage() : malformed.toString();
            throw new CodecException(where + " cannot be read: " + Printable.of(reason));
        }
    }
}
