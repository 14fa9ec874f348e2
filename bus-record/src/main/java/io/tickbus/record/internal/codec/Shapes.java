package io.tickbus.record.internal.codec;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.type.TypeFactory;

/** Decides the shape of each type, once. It holds on to the game's classes. Threads may share it. */
final class Shapes {
    private static final int MAX_WARMED = 256;

    final TypeFactory types = TypeFactory.createDefaultInstance();
    final Rules rules;
    /** Hears of each constant that is read and that its enum lacks. */
    final BiConsumer<Class<?>, String> onRemoved;

    final StandIns standIns;
    final VersionOne versionOne;

    private final Map<JavaType, Declared> declared = new ConcurrentHashMap<>();
    private final Map<Class<?>, Declared> declaredRaw = new ConcurrentHashMap<>();
    private final Map<JavaType, Shape> shapes = new ConcurrentHashMap<>();
    private final Map<JavaType, JacksonShape> jackson = new ConcurrentHashMap<>();

    Shapes(Rules rules, BiConsumer<Class<?>, String> onRemoved) {
        this.onRemoved = onRemoved;
        this.rules = rules;
        standIns = new StandIns(this, rules.standIns());
        versionOne = new VersionOne(this);
    }

    Declared declared(JavaType type) {
        return declared.computeIfAbsent(type, key -> new Declared(this, key, null));
    }

    Declared declared(Class<?> type) {
        return declaredRaw.computeIfAbsent(type, key -> declared(types.constructType(key)));
    }

    /** Returns a type argument that {@code type} gives to {@code base}, and {@code Object} if it gives none. */
    Declared argument(JavaType type, Class<?> base, int index) {
        JavaType[] arguments = types.findTypeParameters(type, base);
        return index < arguments.length ? declared(arguments[index]) : declared(Object.class);
    }

    Shape of(Class<?> type) {
        return declared(type).own();
    }

    Shape of(JavaType type) {
        Shape known = shapes.get(type);
        if (known == null) {
            Shape made = decide(type); // which may ask for others, so it cannot run inside the map
            known = Objects.requireNonNullElse(shapes.putIfAbsent(type, made), made);
        }
        return known;
    }

    private Shape decide(JavaType type) {
        Class<?> raw = declared(type).raw;
        if (ScalarShape.CLASSES.contains(raw)) {
            return new ScalarShape(raw);
        } else if (raw.isEnum()) {
            return new EnumShape(raw, this);
        } else if (raw.isArray()) {
            return new ArrayShape(raw.getComponentType(), declared(type.getContentType()));
        } else if (!Classes.isJdk(raw)) {
            return versionOne.isJacksons(type) ? jackson(type) : byFields(type);
        } else if (Map.class.isAssignableFrom(raw) || Collection.class.isAssignableFrom(raw) || raw == Iterable.class) {
            return collection(type, Map.class.isAssignableFrom(raw));
        } else if (WrapperShape.covers(raw)) {
            return new WrapperShape(type, this);
        }
        Shape converted = Conversions.shapeOf(raw, this);
        if (converted != null) {
            return converted;
        }
        return Classes.isOpenEnded(raw) || raw == Random.class ? byFields(type) : jackson(type);
    }

    Shape byFields(JavaType type) {
        Class<?> raw = type.getRawClass();
        if (Classes.isOpenEnded(raw)) {
            return new OpenShape(type, this);
        }
        Object singleton = Classes.singletonOf(raw);
        if (singleton != null) {
            return new SingletonShape(singleton);
        }
        return raw.isRecord() ? new RecordShape(type, this) : new ClassShape(type, this);
    }

    CollectionShape collection(JavaType type, boolean map) {
        Class<?> raw = type.getRawClass();
        return map
                ? new CollectionShape(raw, argument(type, Map.class, 0), argument(type, Map.class, 1), this)
                : new CollectionShape(raw, argument(type, Iterable.class, 0), null, this);
    }

    /** Decides the shapes of a type and of the types that it leads to. A generic type can lead to new ones for ever. */
    void warmUp(Declared root, boolean forJackson) {
        Set<Declared> seen = new HashSet<>(Set.of(root));
        Deque<Declared> due = new ArrayDeque<>(seen);
        while (!due.isEmpty() && seen.size() < MAX_WARMED) {
            Declared next = due.remove();
            try {
                if (forJackson && next == root) {
                    versionOne.warmUp(root.type);
                }
                StandInShape standIn = standIns.of(next.raw);
                List<Declared> parts =
                        standIn != null ? List.of(standIn.stored()) : next.own().warmUp();
                parts.stream().filter(seen::add).forEach(due::add);
            } catch (RuntimeException | LinkageError unsuitable) {
                // It is refused, with the reason, if such an object is ever written or read.
            }
        }
    }

    JacksonShape jackson(JavaType type) {
        return jackson.computeIfAbsent(type, key -> new JacksonShape(key, this));
    }
}
