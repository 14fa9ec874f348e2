package io.tickbus.record.internal.rows;

import io.tickbus.BooleanField;
import io.tickbus.DoubleField;
import io.tickbus.Field;
import io.tickbus.FloatField;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.Message;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * A 64-bit hash of a series of messages. It goes by names, and leaves out fields that are zero, so it survives new
 * and reordered declarations. Inside an object it ignores order, since a set's differs from one JVM to the next.
 */
public final class Checksum {
    private final ObjectCodec objects;
    private final Encoders encoders = new Encoders();
    private final Map<String, Long> constants = new HashMap<>();
    private long hash;

    public Checksum(ObjectCodec objects) {
        this.objects = objects;
    }

    @SuppressWarnings("unchecked") // the fields come from the message's own topic
    public void add(Message<?> message, boolean forget) throws CodecException {
        Message<Object> any = (Message<Object>) message;
        long fields = 0;
        if (!forget) {
            try {
                for (TopicEncoder.Source source : encoders.of(any).sources) {
                    fields += named(source.nameHash(), valueOf(any, source));
                }
            } catch (CodecException refused) {
                throw new Refusal(any.topic(), refused);
            }
        }
        hash = mix(hash + any.topic().id());
        hash = mix(hash + (forget ? 2 : 0) + (any.hasTarget() ? 1 : 0));
        hash = mix(hash + (any.hasTarget() ? any.target() : 0));
        hash = mix(hash + fields);
    }

    /** Returns the hash, which is 0 for no messages, and starts again. */
    public long finish() {
        long finished = hash;
        hash = 0;
        return finished;
    }

    @SuppressWarnings("NullAway") // only a value has no field
    private long valueOf(Message<Object> message, TopicEncoder.Source source) throws CodecException {
        Field<Object> field = source.field();
        return switch (source.kind()) {
            case Kind.INT -> message.get((IntField<Object>) field);
            case Kind.LONG -> message.get((LongField<Object>) field);
            case Kind.FLOAT -> Double.doubleToLongBits(message.get((FloatField<Object>) field));
            case Kind.DOUBLE -> Double.doubleToLongBits(message.get((DoubleField<Object>) field));
            case Kind.BOOLEAN -> message.get((BooleanField<Object>) field) ? 1 : 0;
            case Kind.ENUM ->
                source.objectOf(message) instanceof Enum<?> constant
                        ? constants.computeIfAbsent(constant.name(), Checksum::of)
                        : 0;
            default -> {
                Object object = source.objectOf(message);
                yield object == null ? 0 : objects.hash(object, source.type(), source.description());
            }
        };
    }

    /** Hashes the item that starts at the parser's current token. */
    static long ofItem(JsonParser parser) {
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

    private static long named(long name, long value) {
        return value == 0 ? 0 : mix(name + mix(value));
    }

    /** Returns the FNV-1a hash, which for a topic's name is its ID. */
    static long of(String text) {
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
    private static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }
}
