package io.tickbus.record;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.CheckReturnValue;
import io.tickbus.record.internal.codec.Rules;
import io.tickbus.record.internal.codec.StandIn;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * What a recording, a snapshot or a bridge cannot tell from the game's classes alone: which objects are stored as a
 * reference, and which classes a declared type may hold. Most objects need neither.
 *
 * <pre>{@code
 * Codecs codecs = Codecs.builder()
 *         .as(Monster.class, Long.class, Monster::id, world::monster)
 *         .subtypes(Item.class, Wand.class, Potion.class)
 *         .build();
 * }</pre>
 *
 * <p>Give the same rules to the side that writes and the side that reads. It is immutable, so threads may share one.
 *
 * <h2>How objects are stored</h2>
 *
 * <p>These rules hold with or without a {@code Codecs}. An object comes back with the same classes, values and order of
 * iteration, in another JVM too. One that would not is refused when it is written.
 *
 * <dl>
 *   <dt>Fields
 *   <dd>Private ones are stored, and {@code static} and {@code transient} ones are not. Reading runs the empty
 *       constructor, or no constructor if there is none. A record's constructor also runs when the record is written,
 *       and must then change nothing. A Kotlin {@code object} comes back as the one instance.
 *   <dt>Sharing
 *   <dd>An object that occurs twice in one value is still one. Two values, or two messages, each get a copy. A cycle is
 *       refused.
 *   <dt>Collections
 *   <dd>A map's keys may be of any type. A list, set or map may come back as another class of its kind: a {@code
 *       HashSet} as a {@code LinkedHashSet} in the same order, {@code List.of} as an {@code ArrayList}, and a {@code
 *       LinkedHashMap} in access order as one in insertion order.
 *   <dt>Comparators
 *   <dd>One of your own must be {@linkplain Builder#subtypes listed} under {@code Comparator}. If it is not, a field
 *       that is declared as {@code Set} or {@code Map} keeps its order and stops sorting, and any other is refused.
 *   <dt>Order
 *   <dd>Only contents and look-ups are promised where the order rests on identity hashes, as in libGDX's {@code
 *       ObjectMap} with enum keys, or on how a table grew, as in a class of your own that extends {@code HashMap}. A
 *       replay does not compare the order of a hash table. With {@link Recorder.Builder#inputsOnly} it compares that of
 *       no set or map.
 *   <dt>Jackson
 *   <dd>The annotations {@code JsonProperty}, {@code JsonAlias}, {@code JsonIgnore} and {@code JsonSubTypes} are
 *       followed. A class with other annotations, or with a serialiser in a {@code
 *       tools.jackson.databind.JacksonModule} service, is written by Jackson and read back at once as a check. It
 *       cannot hold a stand-in or a listed subclass.
 *   <dt>Never stored
 *   <dd>Lambdas, inner classes and {@code Class}. Nor are {@code InetAddress} and {@code URL}, which would look up a
 *       host.
 *   <dt>Limits
 *   <dd>An object can nest 64 deep, and have about half a million parts and 4 MiB.
 *   <dt>Version 1 of the format
 *   <dd>Its files open whole. A peer that still speaks it knows no {@code Codecs} and takes fewer classes, and what it
 *       could not read is refused. It reads a {@code Set} in hash order, and does not find the enum keys of an {@code
 *       ObjectMap}.
 * </dl>
 */
public final class Codecs {
    static {
        Rules.findWith(codecs -> ((Codecs) codecs).rules);
    }

    private final Rules rules;

    private Codecs(Rules rules) {
        this.rules = rules;
    }

    /** Begins with no rules. */
    @CheckReturnValue
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the rules, whose order does not matter. It is for one thread at a time. */
    public static final class Builder {
        private final Map<Class<?>, StandIn<?, ?>> standIns = new LinkedHashMap<>();
        private final Map<Class<?>, List<Class<?>>> subtypes = new LinkedHashMap<>();

        private Builder() {}

        /**
         * Stores a stand-in, such as an ID, wherever an object of {@code type} or a subclass occurs. If several rules
         * fit an object, that of the most specific type holds.
         *
         * <p>A recorder and a replay call the functions on the thread that drains, and a replay calls {@code resolve}
         * just before it delivers the message. A snapshot and {@link Recording#playFrame} call them during the call. A
         * bridge calls both on its own thread.
         *
         * @param store returns the stand-in. If it throws or returns null, the object is refused
         * @param resolve returns the object. If it throws or returns null, the message cannot be read
         * @throws IllegalArgumentException if {@code type} has a stand-in already, or {@code stored} is of that type
         */
        @CanIgnoreReturnValue
        public <T, S> Builder as(Class<T> type, Class<S> stored, Function<T, S> store, Function<S, T> resolve) {
            StandIn<T, S> standIn = new StandIn<>(
                    boxed(Objects.requireNonNull(type, "type")),
                    boxed(Objects.requireNonNull(stored, "stored")),
                    Objects.requireNonNull(store, "store"),
                    Objects.requireNonNull(resolve, "resolve"));
            if (standIn.type().isAssignableFrom(standIn.stored())) {
                throw new IllegalArgumentException("a " + stored.getName() + " is itself a " + type.getName()
                        + ", so it would need a stand-in too; store an ID, or a record of another type");
            } else if (standIns.putIfAbsent(standIn.type(), standIn) != null) {
                throw new IllegalArgumentException(type.getName() + " has a stand-in already; call as once for it");
            }
            return this;
        }

        /**
         * Lists classes that may occur where {@code type}, or a type between it and them, is declared. Each is stored
         * with its simple name, which is only ever compared with these. A sealed type needs no list. Calls add up.
         *
         * @throws IllegalArgumentException if a class is not of that type, or is anonymous or a lambda
         */
        @SafeVarargs
        @CanIgnoreReturnValue
        public final <T> Builder subtypes(Class<T> type, Class<? extends T>... classes) {
            Objects.requireNonNull(type, "type");
            List<Class<?>> listed = new ArrayList<>(subtypes.getOrDefault(type, List.of()));
            for (Class<?> subtype : classes) {
                if (!type.isAssignableFrom(Objects.requireNonNull(subtype, "a subtype"))) {
                    throw new IllegalArgumentException(
                            subtype.getName() + " is not a " + type.getName() + "; list it under a type that it has");
                } else if (subtype.isAnonymousClass() || subtype.isHidden()) {
                    throw new IllegalArgumentException(
                            subtype.getName() + " has no name that lasts; make it a named class or an enum");
                }
                listed.add(subtype);
            }
            subtypes.put(type, List.copyOf(listed));
            return this;
        }

        /** Returns the rules so far. Later calls of this builder do not change them. */
        @CheckReturnValue
        public Codecs build() {
            return new Codecs(new Rules(List.copyOf(standIns.values()), Map.copyOf(subtypes)));
        }

        @SuppressWarnings("unchecked") // int.class is a Class<Integer> too
        private static <T> Class<T> boxed(Class<T> type) {
            return (Class<T>) MethodType.methodType(type).wrap().returnType();
        }
    }
}
