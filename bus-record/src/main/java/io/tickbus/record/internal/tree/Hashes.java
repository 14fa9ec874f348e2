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
import io.tickbus.record.internal.tree.Node.Reference;
import io.tickbus.record.internal.tree.Node.Text;
import io.tickbus.record.internal.tree.Node.Whole;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/**
 * The hashes of which a frame's checksum is made. They go by names and leave out fields that are zero, so they survive
 * new and reordered declarations. They ignore the order of sets and maps, which may differ from one JVM to the next.
 */
public final class Hashes {
    private Hashes() {}

    /** Hashes an object of version 2. */
    public static long of(Node tree) {
        Node node = tree.bare();
        if (node instanceof Fields fields) {
            long sum = 0;
            for (Map.Entry<String, Node> field : fields.byName().entrySet()) {
                sum += named(of(field.getKey()), of(field.getValue()));
            }
            return sum;
        } else if (node instanceof Items items) {
            return ofItems(items);
        } else if (node instanceof Named named) {
            return mix(of(named.name()) + of(named.value()));
        } else if (node instanceof Reference reference) {
            return mix(of(reference.standIn()) + 1);
        } else if (node instanceof Embedded embedded) {
            return ofVersionOne(embedded.cbor());
        }
        return ofScalar(node);
    }

    private static long ofItems(Items collection) {
        List<Node> items = collection.items();
        int width = collection.kind() == Traits.MAP ? 2 : 1;
        boolean anyOrder = collection.kind() >= Traits.SET || collection.is(Traits.UNORDERED);
        long hash = 0;
        for (int index = 0; index < items.size(); index += width) {
            long entry = ofEntry(items, index, width);
            hash = anyOrder ? hash + entry : mix(hash) + entry;
        }
        return hash;
    }

    /** Hashes one item, or a key with its value. */
    static long ofEntry(List<Node> items, int index, int width) {
        long first = mix(of(items.get(index)) + 1);
        return width == 1 ? first : mix(first + of(items.get(index + 1)));
    }

    private static long ofScalar(Node node) {
        if (node instanceof Whole whole) {
            return whole.value();
        } else if (node instanceof Text text) {
            return Utf16.fitsUtf8(text.value()) ? of(text.value()) : of(Utf16.encode(text.value()));
        } else if (node instanceof Float32 number) {
            return Double.doubleToLongBits(number.value());
        } else if (node instanceof Float64 number) {
            return Double.doubleToLongBits(number.value());
        } else if (node instanceof Constant constant) {
            return of(constant.name());
        } else if (node instanceof Bytes bytes) {
            return of(bytes.value());
        }
        return node instanceof Flag flag && flag.value() ? 1 : 0;
    }

    /** Hashes an object of version 1. Its lists cannot be told from its sets, so all order is ignored. */
    public static long ofVersionOne(byte[] cbor) {
        try (JsonParser parser = Budget.VERSION_ONE.createParser(ObjectReadContext.empty(), cbor)) {
            parser.nextToken();
            return ofItem(parser);
        }
    }

    private static long ofItem(JsonParser parser) {
        return switch (parser.currentToken()) {
            case START_ARRAY -> ofArray(parser);
            case START_OBJECT -> ofMap(parser);
            case VALUE_STRING -> of(parser.getString());
            case VALUE_EMBEDDED_OBJECT -> of(parser.getBinaryValue());
            case VALUE_NUMBER_INT -> parser.getNumberValue().longValue();
            case VALUE_NUMBER_FLOAT -> Double.doubleToLongBits(parser.getDoubleValue());
            case VALUE_TRUE -> 1;
            default -> 0;
        };
    }

    private static long ofArray(JsonParser parser) {
        long sum = 0;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            sum += mix(ofItem(parser) + 1);
        }
        return sum;
    }

    private static long ofMap(JsonParser parser) {
        long sum = 0;
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            long name = of(parser.currentName());
            parser.nextToken();
            sum += named(name, ofItem(parser));
        }
        return sum;
    }

    public static long named(long name, long value) {
        return value == 0 ? 0 : mix(name + mix(value));
    }

    /** Returns the FNV-1a hash, which for a topic's name is its ID. */
    public static long of(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8));
    }

    private static long of(byte[] bytes) {
        long fnv = 0xcbf29ce484222325L;
        for (byte octet : bytes) {
            fnv = (fnv ^ (octet & 0xff)) * 0x100000001b3L;
        }
        return fnv;
    }

    /** The finaliser of SplitMix64. */
    public static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }
}
