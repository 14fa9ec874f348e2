package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Hashes;
import io.tickbus.record.internal.tree.Likeness;
import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.TreeReader;
import io.tickbus.record.internal.tree.TreeWriter;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Objects as bytes and back, in either version, against the type that the game declared. It holds on to the game's
 * classes. Threads may share one. Its methods throw {@link Fault}, or whatever a library or the game's code throws.
 */
public final class Values {
    private final Shapes shapes;
    /** Version 1 knows no rules of the game's. */
    private final Shapes plain;

    private final int maxBytes;

    private record Sample(String text, List<Integer> numbers, Set<Thread.State> states) {}

    /** Tells {@code onRemoved} of each constant that is read and that its enum lacks. */
    public Values(Rules rules, int maxBytes, BiConsumer<Class<?>, String> onRemoved) {
        shapes = new Shapes(rules, onRemoved);
        plain = new Shapes(new Rules(List.of(), Map.of()), onRemoved);
        this.maxBytes = maxBytes;
    }

    /** Does now the slow work of the first object, and of the first of each of these types. */
    public void warmUp(int version, Collection<Class<?>> types) {
        Sample sample = new Sample("", List.of(1), Set.of(Thread.State.NEW));
        byte[] bytes = write(version, sample, Sample.class);
        read(version, bytes, 0, bytes.length, Sample.class);
        Shapes with = version == 1 ? plain : shapes;
        for (Class<?> type : types) {
            with.warmUp(with.declared(type), version == 1);
        }
    }

    /** Returns bytes that the same classes can read. */
    public byte[] write(int version, Object value, Class<?> type) {
        byte[] bytes = version == 1 ? writeVersionOne(value, type) : TreeWriter.write(tree(value, type, true));
        if (bytes.length > maxBytes) {
            throw new Fault(
                    "it takes " + bytes.length + " bytes, past the limit of " + maxBytes + "; post it in parts");
        }
        return bytes;
    }

    /** The tree comes first, since it stops at a cycle or a limit, and says where. */
    private byte[] writeVersionOne(Object value, Class<?> type) {
        try {
            Node tree = oldTree(value, type);
            byte[] bytes = plain.versionOne.write(value, plain.declared(type).type);
            if (!Likeness.same(tree, oldTree(read(1, bytes, 0, bytes.length, type), type))) {
                throw new Fault("it would not come back as it is");
            }
            return bytes;
        } catch (RuntimeException failure) {
            throw new Fault(Fault.of(failure).describe()
                    + " (this peer reads version 1, which takes fewer classes and no Codecs; update it)");
        }
    }

    public @Nullable Object read(int version, byte[] bytes, int offset, int length, Class<?> type) {
        return version == 1
                ? plain.versionOne.read(bytes, offset, length, plain.declared(type).type)
                : new Reading(maxBytes).read(TreeReader.read(bytes, offset, length, maxBytes), shapes.declared(type));
    }

    /** Throws if any part of an object has a stand-in, which version 1 would pass over. */
    public void checkHasNoStandIn(@Nullable Object value, Class<?> type) {
        if (!shapes.rules.standIns().isEmpty()) {
            Writing walk = new Writing(maxBytes, true); // only a proof looks inside what Jackson writes
            walk.write(value, shapes.declared(type));
            if (walk.metStandIn) {
                throw new Fault("it has a stand-in, and this peer speaks version 1, which knows none; update it");
            }
        }
    }

    /** Tells whether a live object is the one that was stored. In version 2 this makes no object of the game's. */
    public boolean matches(int version, Object live, byte[] bytes, int offset, int length, Class<?> type) {
        Object old = version == 1 ? read(1, bytes, offset, length, type) : null;
        Node stored = version == 1 ? null : TreeReader.read(bytes, offset, length, maxBytes);
        try {
            if (stored != null) {
                return Likeness.same(tree(live, type, false), stored);
            }
            // Version 1 did not keep subclasses or tell ordered sets from others, so equals has to do where it can.
            return live.equals(old) || Likeness.same(oldTree(live, type), oldTree(old, type));
        } catch (Fault unstorable) {
            return false;
        }
    }

    /** Returns the hash that a frame's checksum takes for the object. */
    public long hash(int version, Object value, Class<?> type) {
        return version == 1
                ? Hashes.ofVersionOne(plain.versionOne.write(value, plain.declared(type).type))
                : Hashes.of(tree(value, type, false));
    }

    private Node tree(Object value, Class<?> type, boolean proves) {
        return new Writing(maxBytes, proves).write(value, shapes.declared(type));
    }

    private Node oldTree(@Nullable Object value, Class<?> type) {
        return new Writing(maxBytes, false).forJackson().write(value, plain.declared(type));
    }
}
