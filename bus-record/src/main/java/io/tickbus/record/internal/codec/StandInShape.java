package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Nil;
import io.tickbus.record.internal.tree.Node.Reference;
import org.jspecify.annotations.Nullable;

/** Objects in whose place the game stores something else, such as an ID. */
record StandInShape(StandIn<?, ?> rule, Declared stored) implements Shape {
    @Override
    public Node write(Object value, Writing writing) {
        Object standIn;
        try {
            standIn = rule.standInOf(value);
        } catch (RuntimeException failure) {
            throw new Fault(function("stores") + " threw " + failure + "; let it take every such object", failure);
        }
        if (standIn == null) {
            throw new Fault(function("stores") + " returned null; let it return a stand-in for every such object");
        }
        writing.metStandIn = true;
        writing.budget.enter();
        Node node = writing.write(standIn, stored);
        writing.budget.leave();
        return new Reference(node);
    }

    @Override
    public @Nullable Object read(Node node, Reading reading) {
        Node inner = ((Reference) node).standIn();
        Object standIn = reading.read(inner, stored);
        if (inner instanceof Nil) {
            throw Shape.misfit(inner, stored.raw);
        } else if (standIn == null) {
            return null;
        }
        Object value;
        try {
            value = rule.objectOf(standIn);
        } catch (RuntimeException failure) {
            throw Fault.unresolved(unresolved("threw " + Fault.cut(failure), standIn), failure);
        }
        if (value == null) {
            throw Fault.unresolved(unresolved("returned null", standIn), null);
        }
        return value;
    }

    private String unresolved(String outcome, Object standIn) {
        return function("resolves") + " " + outcome + " for " + Fault.cut(standIn)
                + "; create the object first, or let the function return a placeholder";
    }

    private String function(String verb) {
        return "the function that " + verb + " a " + rule.type().getName();
    }
}
