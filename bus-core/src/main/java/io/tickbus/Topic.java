package io.tickbus;

import com.google.errorprone.annotations.CheckReturnValue;
import io.tickbus.internal.classes.ClassTopics;
import io.tickbus.internal.schema.Schema;
import io.tickbus.internal.schema.Schemas;
import io.tickbus.internal.schema.WeakType;
import io.tickbus.internal.util.Checks;
import io.tickbus.internal.util.Text;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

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
 * <p>A topic has room for 64 bytes of primitives and four objects. A {@code boolean} takes 1 byte, an {@code int},
 * {@code float} or enum 4, and a {@code long} or {@code double} 8. Names have at most 256 characters.
 *
 * @param <T> the class of the value, or any type that marks the topic's fields as its own
 */
public final class Topic<T> {
    final Schema<T> schema;
    // The schema's, here to spare a post a load.
    final int draftHeader;
    private final long id;

    private Topic(Schema<T> schema) {
        this.schema = schema;
        draftHeader = schema.draftHeader();
        id = schema.id();
    }

    /** Declares a topic that carries fields, or nothing. */
    public static <T> Topic<T> named(String name) {
        return Schemas.declare(name, null, Topic<T>::new);
    }

    /** Declares a topic that carries one object, by reference, and no fields. A primitive class stands for its wrapper. */
    public static <T> Topic<T> of(String name, Class<T> valueType) {
        Class<?> wrapped =
                MethodType.methodType(Checks.given(valueType, "type")).wrap().returnType();
        return Schemas.declare(name, new WeakType(valueType == void.class ? valueType : wrapped), Topic<T>::new);
    }

    /**
     * Returns the value topic that {@link Publisher#post(Object)} and {@link Scope#on} use for a class. Its name is the
     * class's own, unless {@link #bind} gave it another. The first call initialises the class and declares the topic. A
     * primitive class stands for its wrapper, and that of an enum constant with a body for its enum.
     *
     * @throws IllegalArgumentException for an interface or an abstract class, of which no event can be; see {@link
     *     #family}
     */
    @SuppressWarnings("unchecked") // a class's topic carries that class
    public static <T> Topic<T> of(Class<T> type) {
        return (Topic<T>) ClassTopics.of(type);
    }

    /**
     * Declares the topic of an event class under a name that outlasts renaming and obfuscation. In files and on the
     * wire that name stands for the class too. Call it at start-up, or in a constant of the class itself. Binding a class
     * to the same name again does no harm.
     *
     * @throws IllegalStateException if the class has been used already, by a post, a subscription, {@link #of(Class)} or
     *     {@link #family}
     * @throws IllegalArgumentException if the class is abstract or has another name, or the name has another class
     */
    @SuppressWarnings("unchecked") // a class's topic carries that class
    public static <T> Topic<T> bind(String name, Class<T> type) {
        return (Topic<T>) ClassTopics.bind(name, type);
    }

    /**
     * Declares the topics of event classes, and returns each once, for {@link InboxBuilder#only} and the like. A sealed
     * type stands for all the classes that it permits, to any depth. A game calls this before it loads a save, which
     * can hold only topics that are declared.
     *
     * <p>Where the platform cannot list them, a sealed class that is not abstract stands for itself alone. A shrinker
     * can leave a type that is never posted looking abstract or unsealed, so a shrunk build accepts those.
     *
     * @throws IllegalArgumentException for an interface or abstract class that is not sealed, or a family with such a
     *     member; and for any such type where the platform cannot list its classes, as on Android 13
     */
    public static Topic<?>[] family(Class<?>... types) {
        return ClassTopics.family(types);
    }

    /** Returns the topic of an event's own class. */
    @SuppressWarnings("unchecked") // whatever is done with it checks the value's class
    static <T> Topic<T> ofEvent(T event) {
        Topic<?> known = ClassTopics.known(Checks.given(event, "event").getClass());
        return (Topic<T>) (known != null ? known : ofFirst(event));
    }

    private static Topic<?> ofFirst(Object event) {
        if (event instanceof Draft<?>) {
            throw new IllegalArgumentException(
                    "a Draft is no event; end it with its own post(), as in" + " bus.begin(event).to(id).post()");
        }
        return ClassTopics.of(event.getClass());
    }

    /** Initialises classes that hold declarations, so that {@link #all} and {@link #find} know their topics and fields. */
    public static void declare(Class<?>... holders) {
        for (Class<?> holder : Checks.given(holders, "holders")) {
            try {
                Class.forName(Checks.given(holder, "holder").getName(), true, holder.getClassLoader());
            } catch (ClassNotFoundException primitiveOrHidden) {
                throw new IllegalArgumentException(
                        Text.of(holder)
                                + " cannot be initialised by name; pass a class or interface that declares topics",
                        primitiveOrHidden);
            }
        }
    }

    /** Returns the topics declared so far, in that order. A constant declares when its class is initialised. */
    @CheckReturnValue
    public static List<Topic<?>> all() {
        return Schemas.all().stream().<Topic<?>>map(Schema::topic).collect(Collectors.toUnmodifiableList());
    }

    /** Returns the topic of exactly this name, if it has been declared by now. */
    @CheckReturnValue
    public static Optional<Topic<?>> find(String name) {
        return find(Schemas.idOf(Checks.given(name, "topic name")))
                .filter(topic -> topic.name().equals(name));
    }

    /** Returns the topic with this {@linkplain #id() ID}, if it has been declared by now. */
    @CheckReturnValue
    public static Optional<Topic<?>> find(long id) {
        return Optional.ofNullable(Schemas.withId(id)).map(Schema::topic);
    }

    /** Returns the name as declared. */
    public String name() {
        return schema.name();
    }

    /** Returns the 64-bit FNV-1a hash of the name's UTF-8 bytes. */
    public long id() {
        return id;
    }

    /** Returns the fields declared so far, in that order, each as it was last declared. */
    public List<Field<T>> fields() {
        return schema.layout().fields();
    }

    /** Returns the class last given to {@link #of(String, Class)} or the like, or {@code Object} once that is unloaded. */
    @SuppressWarnings("unchecked") // of() took a Class<T>
    public Optional<Class<T>> valueType() {
        return Optional.ofNullable(schema.valueType()).map(type -> (Class<T>) type.get());
    }

    /** Declares a field that reads 0 unless it is set. */
    public IntField<T> intField(String name) {
        return schema.layout().intField(name);
    }

    /** Declares a field that reads 0 unless it is set. */
    public LongField<T> longField(String name) {
        return schema.layout().longField(name);
    }

    /** Declares a field that reads 0 unless it is set. */
    public FloatField<T> floatField(String name) {
        return schema.layout().floatField(name);
    }

    /** Declares a field that reads 0 unless it is set. */
    public DoubleField<T> doubleField(String name) {
        return schema.layout().doubleField(name);
    }

    /** Declares a field that reads false unless it is set. */
    public BooleanField<T> booleanField(String name) {
        return schema.layout().booleanField(name);
    }

    /** Declares a field that reads null unless it is set. */
    public <E extends Enum<E>> EnumField<T, E> enumField(String name, Class<E> type) {
        return schema.layout().enumField(name, type);
    }

    /** Declares a field that reads null unless it is set. Its object travels by reference, so never reuse that. */
    public <V> ObjectField<T, V> objectField(String name, Class<? super V> type) {
        return schema.layout().objectField(name, type);
    }

    /** Depends on the name alone, unlike the default, so that a hash map of topics iterates alike in every run of a game. */
    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }

    @Override
    public String toString() {
        return Text.of(name());
    }
}
