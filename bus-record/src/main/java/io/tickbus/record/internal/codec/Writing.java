package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Budget;
import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Named;
import io.tickbus.record.internal.tree.Node.Nil;
import io.tickbus.record.internal.tree.Node.Shared;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One walk from an object to its tree. */
final class Writing {
    final Budget budget;
    /** Whether to make sure that the object can be read back. A tree that is only compared needs no such proof. */
    final boolean proves;

    /** Whether the tree is to be compared with Jackson's copy, whose arrays and entries may be of other classes. */
    private boolean forJackson;

    boolean metStandIn;

    private final int maxBytes;
    private final IdentityHashMap<Object, Met> met = new IdentityHashMap<>(4);

    /** An object that the walk has reached. It has no node while the walk is inside it. */
    private record Met(Object contentType, @Nullable Shared node) {}

    Writing(int maxBytes, boolean proves) {
        this.maxBytes = maxBytes;
        this.proves = proves;
        budget = new Budget(maxBytes);
    }

    /** Begins another walk, whose tree is only compared. */
    Writing aside() {
        return new Writing(maxBytes, false);
    }

    Writing forJackson() {
        forJackson = true;
        return this;
    }

    Node write(@Nullable Object value, Declared declared) {
        if (value == null) {
            budget.scalars(1);
            return Nil.NIL;
        }
        try {
            Declared.Choice choice = declared.choose(value.getClass());
            boolean mayDiffer = forJackson && (Declared.ARRAY.equals(choice.name()) || value instanceof Map.Entry);
            String name = mayDiffer ? null : choice.name();
            if (name != null) {
                budget.sized(name.length());
            }
            Shape shape = choice.shape();
            Node node = shape.hasIdentity() ? writeOnce(value, shape) : shape.write(value, this);
            return name == null ? node : new Named(name, node);
        } catch (RuntimeException failure) {
            throw Fault.of(failure);
        }
    }

    private Node writeOnce(Object value, Shape shape) {
        Met before = met.put(value, new Met(shape.contentType(), null));
        if (before != null && before.node == null) {
            throw new Fault("this " + value.getClass().getName() + " holds itself, and a cycle cannot be stored;"
                    + " make the field that leads back transient, or store an ID through Codecs.Builder.as");
        } else if (before != null && before.node != null && before.contentType.equals(shape.contentType())) {
            met.put(value, before);
            return before.node.repeat(budget);
        }
        Budget.Weight mark = budget.mark();
        Shared node = new Shared(shape.write(value, this), budget.since(mark));
        met.put(value, new Met(shape.contentType(), node));
        return node;
    }

    Node field(String name, @Nullable Object value, Declared declared) {
        try {
            budget.sized(name.length());
            return write(value, declared);
        } catch (Fault fault) {
            throw fault.inField(name);
        }
    }

    /** Writes the items of a list or, given the type of the values too, the alternating keys and values of a map. */
    List<Node> items(Iterable<?> items, Declared keys, @Nullable Declared values) {
        List<Node> nodes = new ArrayList<>();
        for (Object item : items) {
            try {
                nodes.add(write(item, values != null && nodes.size() % 2 == 1 ? values : keys));
            } catch (Fault fault) {
                throw fault.inItem(Reading.label(nodes, nodes.size(), values != null));
            }
        }
        return nodes;
    }
}
