package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Budget;
import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Items;
import io.tickbus.record.internal.tree.Node.Named;
import io.tickbus.record.internal.tree.Node.Nil;
import io.tickbus.record.internal.tree.Node.Shared;
import io.tickbus.record.internal.tree.Node.Text;
import io.tickbus.record.internal.tree.TreePrinter;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One walk from a tree to its object. */
final class Reading {
    final Budget budget;

    private final IdentityHashMap<Shared, Built> built = new IdentityHashMap<>(2);

    private record Built(Object contentType, @Nullable Object value) {}

    Reading(int maxBytes) {
        budget = new Budget(maxBytes);
    }

    @Nullable
    Object read(Node node, Declared declared) {
        if (node instanceof Nil && !declared.type.isPrimitive()) {
            return null;
        }
        try {
            Node value = node instanceof Named named ? named.value() : node;
            Shape shape = declared.shapeFor(node instanceof Named named ? named.name() : null, value.bare());
            Object object =
                    value instanceof Shared shared ? readOnce(shared, shape, declared) : shape.read(value, this);
            if (object != null && !declared.holds(object.getClass())) {
                throw Shape.misfit("a " + object.getClass().getName(), declared.raw);
            }
            return object;
        } catch (RuntimeException failure) {
            throw Fault.of(failure);
        }
    }

    private @Nullable Object readOnce(Shared shared, Shape shape, Declared declared) {
        Built before = built.get(shared);
        if (before != null
                && before.value != null
                && before.contentType.equals(shape.contentType())
                && declared.holds(before.value.getClass())) {
            return before.value;
        }
        Object value = shape.read(shared.bare(), this);
        built.put(shared, new Built(shape.contentType(), value));
        return value;
    }

    @Nullable
    Object field(String name, Node node, Declared declared) {
        try {
            return read(node, declared);
        } catch (Fault fault) {
            throw fault.inField(name);
        }
    }

    @Nullable
    Object item(List<Node> items, int index, boolean ofMap, Declared declared) {
        try {
            return read(items.get(index), declared);
        } catch (Fault fault) {
            throw fault.inItem(label(items, index, ofMap));
        }
    }

    /**
     * Reads a collection's items, or a map's alternating keys and values. An enum constant that has been removed is
     * dropped with its entry where null cannot take its place.
     */
    List<@Nullable Object> items(Items stored, Declared keys, @Nullable Declared values, boolean holdsNull) {
        List<Node> items = stored.items();
        List<@Nullable Object> objects = new ArrayList<>(items.size());
        for (int index = 0; index < items.size(); index += values == null ? 1 : 2) {
            Object key = item(items, index, values != null, keys);
            boolean removed = key == null && !(items.get(index) instanceof Nil);
            if (values == null && (holdsNull || !removed)) {
                objects.add(key);
            } else if (values != null && !removed) {
                Object value = item(items, index + 1, true, values);
                if (value != null || holdsNull || items.get(index + 1) instanceof Nil) {
                    objects.add(key);
                    objects.add(value);
                }
            }
        }
        return objects;
    }

    /** Names an item in a path. A map's value goes by its key, if that is short to write. */
    static String label(List<Node> items, int index, boolean ofMap) {
        if (!ofMap) {
            return Integer.toString(index);
        } else if (index % 2 == 0) {
            return "key " + index / 2;
        }
        Node key = items.get(index - 1);
        String label = TreePrinter.label(key);
        return label == null ? "value " + index / 2 : key instanceof Text ? '"' + label + '"' : label;
    }
}
