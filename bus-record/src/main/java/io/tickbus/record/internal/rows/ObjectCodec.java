package io.tickbus.record.internal.rows;

import io.tickbus.Field;
import io.tickbus.ObjectField;
import io.tickbus.Topic;
import io.tickbus.record.Codecs;
import io.tickbus.record.internal.codec.Cbor;
import io.tickbus.record.internal.codec.Likeness;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.ObjectMapper;

/**
 * Objects as CBOR, against the type that the game declared. Its caches hold on to the game's classes, so each
 * recording or bridge has its own. Threads may share one.
 */
public final class ObjectCodec {
    public static final int LATEST = 2;

    private final int version;
    private final Codecs codecs;
    private final int maxBytes;
    private volatile @Nullable ObjectMapper mapper;

    private final Map<Object, Encoded> remembered = new IdentityHashMap<>();
    private boolean remembers;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Encoded(Class<?> type, byte[] bytes) {}

    private record Sample(String text, List<Integer> numbers, Thread.State state) {}

    /** Refuses to write an object of more than {@code maxBytes}. */
    public ObjectCodec(int maxBytes) {
        this(1, Codecs.builder().build(), maxBytes);
    }

    public ObjectCodec(int version, Codecs codecs, int maxBytes) {
        this.version = version;
        this.codecs = codecs;
        this.maxBytes = maxBytes;
    }

    public int version() {
        return version;
    }

    public ObjectCodec forVersion(int other) {
        return other == version ? this : new ObjectCodec(other, codecs, maxBytes);
    }

    /** Does now the slow work of the first object, and of the first of each type that these topics carry. */
    public void warmUp(Collection<? extends Topic<?>> topics) {
        byte[] sample = mapper().writeValueAsBytes(new Sample("", List.of(1), Thread.State.NEW));
        mapper().readValue(sample, Sample.class);
        for (Topic<?> topic : topics) {
            topic.valueType().ifPresent(this::prepare);
            topic.fields().stream()
                    .filter(ObjectField.class::isInstance)
                    .map(Field::type)
                    .forEach(this::prepare);
        }
    }

    private void prepare(Class<?> type) {
        try {
            mapper().writerFor(type);
            mapper().readerFor(type);
        } catch (RuntimeException unsuitable) {
            // It is refused, with the reason, if such an object is ever written or read.
        }
    }

    /**
     * While this is on, an object is encoded once however many writers it goes to, and only one thread may use this
     * codec. Turning it off drops the bytes.
     */
    public void remember(boolean on) {
        remembers = on;
        if (!remembered.isEmpty()) {
            remembered.clear();
        }
    }

    byte[] encode(Object value, Class<?> type, String where) throws CodecException {
        Encoded known = remembers ? remembered.get(value) : null;
        if (known != null && known.type == type) {
            return known.bytes;
        }
        byte[] bytes = encodeAnew(value, type, where);
        if (remembers) {
            remembered.put(value, new Encoded(type, bytes));
        }
        return bytes;
    }

    /** Reads the object back too, since that is the only way to know that it can be. */
    private byte[] encodeAnew(Object value, Class<?> type, String where) throws CodecException {
        byte[] bytes = encodeUnchecked(value, type, where);
        if (bytes.length > maxBytes) {
            throw unwritable(value, where, "it takes " + bytes.length + " bytes, past the limit of " + maxBytes, null);
        }
        try {
            if (Likeness.same(value, mapper().readValue(bytes, type))) {
                return bytes;
            }
        } catch (RuntimeException failure) {
            throw unwritable(value, where, "it could not be read back: " + reason(failure), failure);
        }
        throw unwritable(value, where, "it would not come back equal as a " + Printable.of(type.getName()), null);
    }

    private byte[] encodeUnchecked(Object value, Class<?> type, String where) throws CodecException {
        try {
            return mapper().writerFor(type).writeValueAsBytes(value);
        } catch (RuntimeException failure) {
            throw unwritable(value, where, reason(failure), failure);
        }
    }

    /** Returns a hash of the object's CBOR, as {@link Checksum} defines it. */
    long hash(Object value, Class<?> type, String where) throws CodecException {
        try (JsonParser parser = mapper().createParser(encodeUnchecked(value, type, where))) {
            parser.nextToken();
            return Checksum.ofItem(parser);
        } catch (RuntimeException failure) {
            throw unwritable(value, where, reason(failure), failure);
        }
    }

    @Nullable
    Object decode(byte[] bytes, int offset, int length, Class<?> type, String where) throws CodecException {
        try {
            return mapper().readValue(bytes, offset, length, type);
        } catch (RuntimeException failure) {
            // Jackson's own message quotes the bytes as they are, so it is not kept as the cause.
            throw new CodecException(
                    where + " cannot be read as a " + Printable.of(type.getName()) + ": " + reason(failure));
        }
    }

    private ObjectMapper mapper() {
        ObjectMapper made = mapper;
        if (made == null) {
            made = Cbor.newMapper();
            mapper = made;
        }
        return made;
    }

    private static CodecException unwritable(Object value, String where, String reason, @Nullable Throwable cause) {
        return new CodecException(
                where + " holds a " + Printable.of(value.getClass().getName()) + " that cannot be encoded: " + reason
                        + "; carry a record whose components give their full types, or add a Jackson module for it",
                cause);
    }

    private static String reason(RuntimeException failure) {
        return Printable.of(String.valueOf(failure.getMessage()).replaceAll("\n at \\[.*?\\] ?", " "));
    }
}
