package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Bytes;
import io.tickbus.record.internal.tree.Node.Constant;
import io.tickbus.record.internal.tree.Node.Flag;
import io.tickbus.record.internal.tree.Node.Float32;
import io.tickbus.record.internal.tree.Node.Float64;
import io.tickbus.record.internal.tree.Node.Items;
import io.tickbus.record.internal.tree.Node.Nil;
import io.tickbus.record.internal.tree.Node.Text;
import io.tickbus.record.internal.tree.Node.Whole;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the objects of one type are taken apart and put together. Either method throws a {@link Fault} if it cannot. */
interface Shape {
    /** Charges the budget for the node that it returns. */
    Node write(Object value, Writing writing);

    /** Returns null only for an enum constant that has been removed. */
    @Nullable
    Object read(Node node, Reading reading);

    /** Tells whether a game can tell two equal objects apart, so that one which occurs twice must stay one. */
    default boolean hasIdentity() {
        return true;
    }

    /** An object is shared between two places only if their shapes agree in this, so that its contents fit both. */
    default Object contentType() {
        return this;
    }

    /** Does the slow work of a first object, and returns the types of the parts for the same. */
    default List<Declared> warmUp() {
        return List.of();
    }

    static Fault misfit(Node node, Class<?> type) {
        return misfit(describe(node), type);
    }

    static Fault misfit(String value, Class<?> type) {
        return new Fault(value + " does not fit the type " + type.getSimpleName()
                + "; keep the type that it was written with, or give the field a new name");
    }

    private static String describe(Node node) {
        if (node instanceof Whole whole) {
            return Long.toString(whole.value());
        } else if (node instanceof Float64 number) {
            return Double.toString(number.value());
        } else if (node instanceof Float32 number) {
            return Float.toString(number.value());
        } else if (node instanceof Flag flag) {
            return Boolean.toString(flag.value());
        } else if (node instanceof Text text) {
            return '"' + Fault.cut(text.value()) + '"';
        } else if (node instanceof Constant constant) {
            return "the constant " + Fault.cut(constant.name());
        } else if (node instanceof Items items) {
            return List.of("a list", "an optional", "a set", "a map").get(items.kind());
        }
        return node instanceof Nil ? "null" : node instanceof Bytes ? "an array of bytes" : "an object";
    }
}
