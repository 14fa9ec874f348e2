package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Embedded;
import io.tickbus.record.internal.tree.Node.Reference;
import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;

/**
 * A type as the game has declared it for a place, such as a field or the items of a list. It chooses the shape for
 * what is found there. All its work is put off until then, since types may refer to themselves.
 */
final class Declared {
    static final String ARRAY = "[]";

    final JavaType type;
    /** Its class, and for a primitive the wrapper. */
    final Class<?> raw;

    private final Shapes shapes;
    /** The class that a field of type {@code T[]} has at run time, which may be {@code Object[]}; else {@link #raw}. */
    private final Class<?> erased;

    private final Map<Class<?>, Choice> choices = new ConcurrentHashMap<>();
    private volatile @Nullable Shape own;
    private volatile @Nullable Names subtypes;

    /** The name is null where the reader can tell the class without one. */
    record Choice(@Nullable String name, Shape shape) {}

    Declared(Shapes shapes, JavaType type, @Nullable Class<?> erased) {
        this.shapes = shapes;
        this.type = type;
        raw = MethodType.methodType(type.getRawClass()).wrap().returnType();
        this.erased = erased == null ? raw : erased;
    }

    boolean holds(Class<?> actual) {
        return raw.isAssignableFrom(actual) || actual == erased;
    }

    /** Returns the shape for objects of just this type. */
    Shape own() {
        Shape shape = own;
        if (shape == null) {
            shape = shapes.of(type);
            own = shape;
        }
        return shape;
    }

    Choice choose(Class<?> actual) {
        Choice choice = choices.get(actual);
        if (choice == null) {
            choice = chooseAnew(
                    Enum.class.isAssignableFrom(actual) && !actual.isEnum() ? actual.getSuperclass() : actual);
            choices.put(actual, choice);
        }
        return choice;
    }

    private Choice chooseAnew(Class<?> actual) {
        if (!holds(actual)) {
            throw new Fault("a " + actual.getName() + " is not the " + raw.getName()
                    + " that is declared here; mend the unchecked cast that put it there");
        }
        StandInShape standIn = shapes.standIns.of(actual);
        if (standIn != null) {
            return new Choice(
                    standIn.equals(shapes.standIns.declaredAs(raw)) ? null : shapes.standIns.nameOf(standIn), standIn);
        } else if (actual == raw) {
            return new Choice(null, own());
        } else if (actual == erased) {
            return new Choice(ARRAY, erasedArray());
        } else if (OpenShape.NEED_NO_NAME.contains(actual)) {
            return new Choice(null, shapes.of(actual));
        }
        String name = nameOf(actual);
        if (name != null) {
            return new Choice(name, shapeOf(actual));
        } else if (Classes.isJdk(raw) && CollectionShape.mayComeBackAsAnother(actual)) {
            return new Choice(null, shapes.collection(type, Map.class.isAssignableFrom(actual)));
        } else if (own() instanceof JacksonShape
                || (Classes.isJdk(raw) && Classes.isJdk(actual) && !actual.isHidden())) {
            return new Choice(null, shapes.jackson(type));
        }
        throw unlisted(actual);
    }

    private Fault unlisted(Class<?> actual) {
        Class<?> base = raw;
        Class<?> subtype = actual;
        for (; subtype.isArray(); subtype = subtype.getComponentType()) {
            base = base.isArray() ? base.getComponentType() : Object.class;
        }
        if (subtype.isHidden() || subtype.isAnonymousClass()) {
            return new Fault("a lambda or an anonymous class cannot be stored; make it a named class and list that with"
                    + " Codecs.Builder.subtypes, or make its field transient");
        }
        return new Fault("a " + actual.getTypeName() + " would not come back where " + raw.getTypeName()
                + " is declared; list it with Codecs.Builder.subtypes(" + base.getSimpleName() + ".class, "
                + subtype.getSimpleName() + ".class), or "
                + (base == Object.class ? "carry a record that declares its full type" : "seal the declared type"));
    }

    /** Returns the shape that reads a node, which was stored with that name of its class or none. */
    Shape shapeFor(@Nullable String name, Node node) {
        if (node instanceof Reference) {
            return shapes.standIns.find(name, raw);
        } else if (name == null) {
            return node instanceof Embedded ? shapes.jackson(type) : byFields(own());
        } else if (name.equals(ARRAY) && raw.isArray()) {
            return erasedArray();
        }
        Class<?> named = classOf(name);
        if (named == null || !holds(named)) {
            throw new Fault("it was written as a \"" + Fault.cut(name) + "\", which is not a known subtype of "
                    + raw.getTypeName() + "; keep the class and its name, and list it with Codecs.Builder.subtypes");
        }
        return node instanceof Embedded ? shapes.jackson(typeOf(named)) : byFields(shapeOf(named));
    }

    /** A class may have been given to Jackson since it was written. */
    private static Shape byFields(Shape shape) {
        return shape instanceof JacksonShape jackson ? jackson.byFields() : shape;
    }

    private @Nullable String nameOf(Class<?> actual) {
        if (!actual.isArray()) {
            return actual.isPrimitive() ? actual.getName() : subtypes().nameOf(actual);
        }
        String component = component().nameOf(actual.getComponentType());
        return component == null ? null : component + ARRAY;
    }

    private @Nullable Class<?> classOf(String name) {
        if (!name.endsWith(ARRAY)) {
            return subtypes().classOf(name);
        }
        String inner = name.substring(0, name.length() - ARRAY.length());
        Class<?> component = ScalarShape.PRIMITIVES.get(inner);
        if (component == null) {
            component = component().classOf(inner);
        }
        return component == null ? null : component.arrayType();
    }

    Names subtypes() {
        Names names = subtypes;
        if (names == null) {
            names = Names.ofSubtypes(raw, shapes.rules);
            subtypes = names;
        }
        return names;
    }

    Declared component() {
        return raw.isArray() ? shapes.declared(type.getContentType()) : shapes.declared(Object.class);
    }

    private Shape erasedArray() {
        return new ArrayShape(erased.getComponentType(), component());
    }

    private Shape shapeOf(Class<?> subtype) {
        return shapes.of(typeOf(subtype));
    }

    /** Carries this type's arguments over, so that a {@code Found} in a {@code Result<Cell>} is a {@code Found<Cell>}. */
    JavaType typeOf(Class<?> subtype) {
        if (subtype.isArray()) {
            return shapes.types.constructArrayType(component().typeOf(subtype.getComponentType()));
        }
        boolean generic = subtype.getTypeParameters().length > 0 && type.hasGenericTypes();
        return generic
                ? shapes.types.constructSpecializedType(type, subtype, true)
                : shapes.types.constructType(subtype);
    }
}
