package io.tickbus.record.internal.rows;

import io.tickbus.Field;
import io.tickbus.ObjectField;
import io.tickbus.Topic;
import io.tickbus.record.Codecs;
import io.tickbus.record.internal.codec.Rules;
import io.tickbus.record.internal.codec.Values;
import io.tickbus.record.internal.tree.Fault;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The objects in rows, in one version of the format and by the game's rules. Its caches hold on to the game's classes,
 * so each recording or bridge has its own. Threads may share one.
 *
 * <p>The game's own code runs in here, such as constructors and {@code hashCode}. Whatever that throws, short of a full
 * heap, costs only the one message.
 */
public final class ObjectCodec {
    public static final int LATEST = 2;

    private final int version;
    private final Values values;
    /** A file of version 1 was written before there were stand-ins, but a peer of it must not get round them. */
    private final boolean refusesStandIns;

    private final Set<Class<?>> warned;
    private final IdentityHashMap<Object, Encoded> remembered = new IdentityHashMap<>();
    private boolean remembers;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Encoded(Class<?> type, byte[] bytes) {}

    /** Refuses to write an object of more than {@code maxBytes}. Version 1 makes no use of the codecs. */
    public ObjectCodec(int version, Codecs codecs, int maxBytes) {
        this.version = version;
        refusesStandIns = false;
        warned = ConcurrentHashMap.newKeySet();
        values = new Values(Rules.of(codecs), maxBytes, this::warnOfRemoved);
    }

    private ObjectCodec(int version, ObjectCodec twin) {
        this.version = version;
        refusesStandIns = version == 1;
        warned = twin.warned;
        values = twin.values;
    }

    public int version() {
        return version;
    }

    /** Returns a codec with the same rules and caches, for a peer. In version 1 it refuses what has a stand-in. */
    public ObjectCodec forVersion(int other) {
        return other == version ? this : new ObjectCodec(other, this);
    }

    /** Does now the slow work of the first object, and of the first of each type that these topics carry. */
    public void warmUp(Collection<? extends Topic<?>> topics) {
        List<Class<?>> types = new ArrayList<>();
        for (Topic<?> topic : topics) {
            topic.valueType().ifPresent(types::add);
            topic.fields().stream()
                    .filter(ObjectField.class::isInstance)
                    .map(Field::type)
                    .forEach(types::add);
        }
        values.warmUp(version, types);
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
        try {
            if (refusesStandIns) {
                values.checkHasNoStandIn(value, type);
            }
            byte[] bytes = values.write(version, value, type);
            if (remembers) {
                remembered.put(value, new Encoded(type, bytes));
            }
            return bytes;
        } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError failure) {
            throw unwritable(value, where, Fault.of(failure));
        }
    }

    long hash(Object value, Class<?> type, String where) throws CodecException {
        try {
            return values.hash(version, value, type);
        } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError failure) {
            throw unwritable(value, where, Fault.of(failure));
        }
    }

    @Nullable
    Object decode(byte[] bytes, int offset, int length, Class<?> type, String where) throws CodecException {
        try {
            Object value = values.read(version, bytes, offset, length, type);
            if (refusesStandIns) {
                values.checkHasNoStandIn(value, type);
            }
            return value;
        } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError failure) {
            throw unreadable(type, where, Fault.of(failure));
        }
    }

    boolean matches(Object live, byte[] bytes, int offset, int length, Class<?> type, String where)
            throws CodecException {
        try {
            return values.matches(version, live, bytes, offset, length, type);
        } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError failure) {
            throw unreadable(type, where, Fault.of(failure));
        }
    }

    /** Logs once for each enum, since a peer could send new names without end. */
    void warnOfRemoved(Class<?> type, String constant) {
        if (warned.add(type)) {
            System.getLogger("io.tickbus.record")
                    .log(
                            System.Logger.Level.WARNING,
                            "enum " + type.getName() + " has no constant " + Printable.quote(constant)
                                    + ", which a file or a peer holds. It reads as null, and is dropped where null"
                                    + " cannot be, as is any other that the enum lacks");
        }
    }

    private static CodecException unwritable(Object value, String where, Fault fault) {
        return new CodecException(
                where + " holds a " + Printable.of(value.getClass().getTypeName()) + " that cannot be encoded: "
                        + Printable.of(fault.describe()),
                fault.getCause());
    }

    /** A cause may quote the bytes as they are, so only that of the game's own function is kept. */
    private static CodecException unreadable(Class<?> type, String where, Fault fault) {
        String message = where + " cannot be read as a " + Printable.of(type.getTypeName()) + ": "
                + Printable.of(fault.describe());
        return fault.isUnresolved() ? new Unresolved(message, fault.getCause()) : new CodecException(message);
    }
}
