package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Likeness;
import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Embedded;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;

/**
 * An object that Jackson writes: a value of the JDK, such as a {@code URI}, or a class for which the game has given it
 * annotations or a module. Each is read back as it is written, since that is the only way to know that it can be.
 */
final class JacksonShape implements Shape {
    private final JavaType type;
    private final Shapes shapes;
    private final Map<Class<?>, Shape> byFields = new ConcurrentHashMap<>();

    JacksonShape(JavaType type, Shapes shapes) {
        this.type = type;
        this.shapes = shapes;
    }

    /** Returns the shape that it would have without Jackson. */
    Shape byFields() {
        return Classes.isJdk(type.getRawClass()) ? this : byFields(type.getRawClass());
    }

    private Shape byFields(Class<?> actual) {
        return byFields.computeIfAbsent(
                actual, key -> shapes.byFields(shapes.declared(type).typeOf(key)));
    }

    @Override
    public List<Declared> warmUp() {
        shapes.versionOne.warmUp(type);
        return List.of();
    }

    @Override
    public Node write(Object value, Writing writing) {
        byte[] cbor;
        Object back;
        try {
            cbor = shapes.versionOne.write(value, type);
            back = writing.proves ? shapes.versionOne.read(cbor, 0, cbor.length, type) : null;
        } catch (RuntimeException failure) {
            throw refusal(
                    value, "Jackson failed: " + Fault.cut(Fault.of(failure).describe()));
        }
        writing.budget.embedded(cbor);
        if (writing.proves && !isCopy(back, value, cbor, writing)) {
            throw refusal(value, "Jackson would not bring it back as it is");
        }
        return new Embedded(
                cbor, other -> isCopy(shapes.versionOne.read(other, 0, other.length, type), value, cbor, writing));
    }

    private boolean isCopy(@Nullable Object back, Object value, byte[] cbor, Writing writing) {
        boolean collection = Stream.of(List.class, Set.class, Map.class)
                .anyMatch(kind -> kind.isInstance(value) && kind.isInstance(back));
        if (back == null || (!collection && back.getClass() != value.getClass())) {
            return false;
        } else if (!collection && Classes.isJdk(value.getClass())) {
            return value.equals(back);
        }
        // Its equals is no proof, so its parts are compared if they can be seen. If not, the game's code decides.
        Writing aside = writing.aside().forJackson();
        Node copy;
        try {
            copy = partsOf(back, collection, aside);
        } catch (Fault outOfSight) {
            return hasEquals(value) ? value.equals(back) : Arrays.equals(cbor, shapes.versionOne.write(back, type));
        }
        // Jackson knows no stand-ins, so it has made a copy of what was to be a reference.
        return !aside.metStandIn
                && Likeness.same(partsOf(value, collection, writing.aside().forJackson()), copy);
    }

    private Node partsOf(Object value, boolean collection, Writing aside) {
        return (collection ? shapes.collection(type, value instanceof Map) : byFields(value.getClass()))
                .write(value, aside);
    }

    private static boolean hasEquals(Object value) {
        Class<?> owner = Classes.call(() -> value.getClass().getMethod("equals", Object.class))
                .getDeclaringClass();
        return owner != Object.class && !owner.isRecord();
    }

    private static Fault refusal(Object value, String reason) {
        return new Fault("a " + value.getClass().getName() + " cannot be stored, since " + reason + "; "
                + (Classes.isJdk(value.getClass()) ? "" : "take away its Jackson annotations or module, or ")
                + "store a stand-in for it with Codecs.Builder.as");
    }

    @Override
    public @Nullable Object read(Node node, Reading reading) {
        Object value = node instanceof Embedded stored
                ? shapes.versionOne.read(stored.cbor(), 0, stored.cbor().length, type)
                : null;
        if (value == null) {
            throw Shape.misfit(node, type.getRawClass());
        }
        return value;
    }
}
