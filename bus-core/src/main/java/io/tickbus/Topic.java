package io.tickbus;

import com.google.errorprone.annotations.CheckReturnValue;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A kind of message, declared once and kept in a constant.
 *
 * <pre>{@code
 * interface Damage {
 *     Topic<Damage> TOPIC = Topic.named("combat.damage");
 *     FloatField<Damage> AMOUNT = TOPIC.floatField("amount");
 * }
 * }</pre>
 *
 * <p>One name is one topic in a JVM, for good. Declaring a topic or a field again, as a reloaded plugin does, gives the
 * same topic and a working field: types match by name, and no class loader is pinned. Declaring it differently throws
 * {@link IllegalArgumentException}. Any thread may declare.
 *
 * <p>A topic has room for 64 bytes of primitives and two objects. A {@code boolean} takes 1 byte, an {@code int},
 * {@code float} or enum 4, and a {@code long} or {@code double} 8. Names have at most 256 characters.
 *
 * @param <T> the class of the value, or any type that marks the topic's fields as its own
 */
public final class Topic<T> {
    private final String name;
    private final long id;
    private final int index;
    private final boolean carriesValue;
    private final Layout<T> layout;
    private volatile @Nullable WeakType valueType;

    Topic(String name, long id, int index, @Nullable WeakType valueType) {
        this.name = name;
        this.id = id;
        this.index = index;
        this.carriesValue = valueType != null;
        this.valueType = valueType;
        this.layout = new Layout<>(index);
    }

    /** Declares a topic that carries fields, or nothing. */
    public static <T> Topic<T> named(String name) {
        return Topics.declare(name, null);
    }

    /** Declares a topic that carries one object, by reference, and no fields. */
    public static <T> Topic<T> of(String name, Class<T> valueType) {
        return Topics.declare(name, new WeakType(valueType));
    }

    /** Returns the topics declared so far, in that order. A constant declares when its class is initialised. */
    @CheckReturnValue
    public static List<Topic<?>> all() {
        return Topics.all();
    }

    /** Returns the topic of exactly this name, if it has been declared by now. */
    @CheckReturnValue
    public static Optional<Topic<?>> find(String name) {
        return find(Topics.idOf(Checks.given(name, "topic name"))).filter(topic -> topic.name.equals(name));
    }

    /** Returns the topic with this {@linkplain #id() ID}, if it has been declared by now. */
    @CheckReturnValue
    public static Optional<Topic<?>> find(long id) {
        return Optional.ofNullable(Topics.withId(id));
    }

    /** Returns the name as declared. */
    public String name() {
        return name;
    }

    /** Returns the 64-bit FNV-1a hash of the name's UTF-8 bytes. */
    public long id() {
        return id;
    }

    /** Returns the fields declared so far, in that order, each as it was last declared. */
    public List<Field<T>> fields() {
        return layout.fields();
    }

    /** Returns the class last given to {@link #of}, or {@code Object} once that is unloaded. */
    @SuppressWarnings("unchecked") // of() took a Class<T>
    public Optional<Class<T>> valueType() {
        return Optional.ofNullable(valueType).map(type -> (Class<T>) type.get());
    }

    /** Declares a field that reads 0 unless it is set. */
    public IntField<T> intField(String name) {
        return layout.intField(name);
    }

    /** Declares a field that reads 0 unless it is set. */
    public LongField<T> longField(String name) {
        return layout.longField(name);
    }

    /** Declares a field that reads 0 unless it is set. */
    public FloatField<T> floatField(String name) {
        return layout.floatField(name);
    }

    /** Declares a field that reads 0 unless it is set. */
    public DoubleField<T> doubleField(String name) {
        return layout.doubleField(name);
    }

    /** Declares a field that reads false unless it is set. */
    public BooleanField<T> booleanField(String name) {
        return layout.booleanField(name);
    }

    /** Declares a field that reads null unless it is set. */
    public <E extends Enum<E>> EnumField<T, E> enumField(String name, Class<E> type) {
        return layout.enumField(name, type);
    }

    /** Declares a field that reads null unless it is set. Its object travels by reference, so never reuse that. */
    public <V> ObjectField<T, V> objectField(String name, Class<? super V> type) {
        return layout.objectField(name, type);
    }

    @Override
    public String toString() {
        return Text.of(name);
    }

    int index() {
        return index;
    }

    boolean carriesValue() {
        return carriesValue;
    }

    /** Returns the type of the value, which a topic made by {@link #named} lacks. */
    WeakType requireValueType() {
        WeakType type = valueType;
        if (type == null) {
            throw new IllegalStateException(
                    "topic " + Text.quote(name) + " carries no value; use its fields, or declare it with Topic.of");
        }
        return type;
    }

    void redeclare(@Nullable WeakType again) {
        String before = describe(valueType);
        if (!before.equals(describe(again))) {
            throw new IllegalArgumentException("topic " + Text.quote(name) + " is declared by " + Text.of(before)
                    + " and now by " + Text.of(describe(again)) + "; declare it one way, or rename one of them");
        }
        valueType = again;
    }

    private static String describe(@Nullable WeakType type) {
        return type == null ? "Topic.named" : "Topic.of with " + type.name();
    }
}
