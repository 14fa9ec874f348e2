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
