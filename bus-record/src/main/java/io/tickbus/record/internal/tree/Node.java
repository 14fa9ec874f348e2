package io.tickbus.record.internal.tree;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A part of a stored object. Compare two with {@link Likeness}, not with {@code equals}. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Node {

    /** Returns the part itself, whether or not it is shared. */
    default Node bare() {
        return this;
    }

    enum Nil implements Node {
        NIL
    }

    record Flag(boolean value) implements Node {}

    record Whole(long value) implements Node {}

    record Float32(float value) implements Node {}

    record Float64(double value) implements Node {}

    record Text(String value) implements Node {}

    record Bytes(byte[] value) implements Node {}

    /** An enum constant. */
    record Constant(String name) implements Node {}

    /** A record or an object of another class. */
    record Fields(Map<String, Node> byName) implements Node {}

    /**
     * An array, a collection or an optional. A map's keys and values alternate.
     *
     * @param traits one kind and any flags of {@link Traits}
     * @param comparator what it is sorted by, and {@link Nil} for the natural order or none
     */
    record Items(int traits, Node comparator, List<Node> items) implements Node {
        public static Items list(List<Node> items) {
            return new Items(Traits.LIST, Nil.NIL, items);
        }

        public int kind() {
            return traits & Traits.KIND;
        }

        public boolean is(int flag) {
            return (traits & flag) != 0;
        }
    }

    /** An object whose class is not the declared one. The reader looks for the name among the classes it expects. */
    record Named(String name, Node value) implements Node {}

    /** What the game gave to be stored in an object's place. */
    record Reference(Node standIn) implements Node {}

    /**
     * An object that Jackson wrote, in the bytes of version 1.
     *
     * @param isReadFrom tells whether other bytes give the same object. It is null if the node came from bytes itself
     */
    record Embedded(byte[] cbor, @Nullable Predicate<byte[]> isReadFrom) implements Node {}

    /** An object with an identity. Wherever it occurs, the tree has this same node. */
    final class Shared implements Node {
        private final Node value;
        private final Budget.Weight weight;
        private boolean repeated;

        public Shared(Node value, Budget.Weight weight) {
            this.value = value;
            this.weight = weight;
        }

        /** Returns this node for one more place, which costs as much as the first. */
        public Shared repeat(Budget budget) {
            budget.spend(weight);
            repeated = true;
            return this;
        }

        boolean isRepeated() {
            return repeated;
        }

        @Override
        public Node bare() {
            return value;
        }
    }
}
