package io.tickbus.record.internal.tree;

import io.tickbus.record.internal.tree.Node.Bytes;
import io.tickbus.record.internal.tree.Node.Constant;
import io.tickbus.record.internal.tree.Node.Embedded;
import io.tickbus.record.internal.tree.Node.Fields;
import io.tickbus.record.internal.tree.Node.Flag;
import io.tickbus.record.internal.tree.Node.Float32;
import io.tickbus.record.internal.tree.Node.Float64;
import io.tickbus.record.internal.tree.Node.Items;
import io.tickbus.record.internal.tree.Node.Named;
import io.tickbus.record.internal.tree.Node.Nil;
import io.tickbus.record.internal.tree.Node.Reference;
import io.tickbus.record.internal.tree.Node.Text;
import io.tickbus.record.internal.tree.Node.Whole;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/** Prints a stored object as JSON, for people and for tools such as jq. Nothing reads it back. */
public final class TreePrinter {
    private final JsonGenerator json;

    public TreePrinter(JsonGenerator json) {
        this.json = json;
    }

    public void print(Node tree) {
        Node node = tree.bare();
        if (node instanceof Fields fields) {
            json.writeStartObject();
            printFields(fields.byName());
        } else if (node instanceof Named named) {
            json.writeStartObject();
            json.writeStringProperty("@type", named.name());
            printFields(named.value().bare() instanceof Fields own ? own.byName() : Map.of("@value", named.value()));
        } else if (node instanceof Items items) {
            printItems(items);
        } else if (node instanceof Reference reference) {
            print(reference.standIn());
        } else if (node instanceof Embedded embedded) {
            printVersionOne(embedded.cbor());
        } else {
            printScalar(node);
        }
    }

    private void printFields(Map<String, Node> fields) {
        fields.forEach((name, value) -> {
            json.writeName(name);
            print(value);
        });
        json.writeEndObject();
    }

    private void printItems(Items collection) {
        List<Node> items = collection.items();
        if (collection.kind() == Traits.OPTIONAL) {
            print(items.isEmpty() ? Nil.NIL : items.get(0));
        } else if (collection.kind() != Traits.MAP) {
            printArray(items);
        } else if (keys(items).allMatch(key -> label(items.get(key)) != null)) {
            json.writeStartObject();
            keys(items).forEach(key -> {
                json.writeName(label(items.get(key)));
                print(items.get(key + 1));
            });
            json.writeEndObject();
        } else {
            json.writeStartArray();
            keys(items).forEach(key -> printArray(items.subList(key, key + 2)));
            json.writeEndArray();
        }
    }

    private static IntStream keys(List<Node> entries) {
        return IntStream.range(0, entries.size() / 2).map(entry -> 2 * entry);
    }

    /** Returns a key as a JSON name, if it is a string, a constant or an integer. */
    public static @Nullable String label(Node key) {
        if (key instanceof Text text) {
            return text.value();
        } else if (key instanceof Constant constant) {
            return constant.name();
        }
        return key instanceof Whole whole ? Long.toString(whole.value()) : null;
    }

    private void printArray(List<Node> items) {
        json.writeStartArray();
        items.forEach(this::print);
        json.writeEndArray();
    }

    private void printScalar(Node node) {
        if (node instanceof Whole whole) {
            json.writeNumber(whole.value());
        } else if (node instanceof Float32 number) {
            json.writeNumber(number.value());
        } else if (node instanceof Float64 number) {
            json.writeNumber(number.value());
        } else if (node instanceof Flag flag) {
            json.writeBoolean(flag.value());
        } else if (node instanceof Bytes bytes) {
            json.writeBinary(bytes.value());
        } else {
            json.writeString(label(node));
        }
    }

    /** Prints CBOR as it is, with its strings of bytes in Base64. */
    public void printVersionOne(byte[] cbor) {
        try (JsonParser parser = Budget.VERSION_ONE.createParser(ObjectReadContext.empty(), cbor)) {
            do {
                JsonToken token = parser.nextToken();
                if (token == null) {
                    throw new Fault("the bytes are malformed: the object is cut short");
                } else if (token == JsonToken.VALUE_EMBEDDED_OBJECT) {
                    json.writeBinary(parser.getBinaryValue());
                } else {
                    json.copyCurrentEventExact(parser);
                }
            } while (!parser.streamReadContext().inRoot());
        }
    }
}
