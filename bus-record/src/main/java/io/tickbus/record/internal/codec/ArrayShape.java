package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Bytes;
import io.tickbus.record.internal.tree.Node.Items;
import io.tickbus.record.internal.tree.Node.Text;
import io.tickbus.record.internal.tree.Primitives;
import io.tickbus.record.internal.tree.Traits;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;

/**
 * An array.
 *
 * @param component the class of its components at run time, which for a {@code T[]} may say less than {@code items}
 */
record ArrayShape(Class<?> component, Declared items) implements Shape {
    @Override
    public List<Declared> warmUp() {
        return List.of(items);
    }

    @Override
    public Node write(Object value, Writing writing) {
        if (value instanceof byte[] bytes) {
            writing.budget.sized(bytes.length);
            return new Bytes(bytes);
        } else if (value instanceof char[] units) {
            writing.budget.sized(units.length);
            return new Text(new String(units));
        }
        writing.budget.enter();
        List<Node> nodes;
        if (value instanceof Object[] objects) {
            nodes = writing.items(Arrays.asList(objects), items, null);
        } else {
            nodes = new Primitives(value);
            writing.budget.scalars(nodes.size());
        }
        writing.budget.leave();
        return Items.list(nodes);
    }

    @Override
    public Object read(Node node, Reading reading) {
        if (node instanceof Bytes bytes && component == byte.class) {
            return bytes.value();
        } else if (node instanceof Text text && component == char.class) {
            return text.value().toCharArray();
        }
        List<Node> nodes;
        if (node instanceof Bytes bytes) {
            reading.budget.slots(bytes.value().length);
            nodes = new Primitives(bytes.value());
        } else if (node instanceof Items stored && (stored.kind() == Traits.LIST || stored.kind() == Traits.SET)) {
            nodes = stored.items();
        } else {
            throw Shape.misfit(node, component.arrayType());
        }
        Object array = Array.newInstance(component, nodes.size());
        for (int index = 0; index < nodes.size(); index++) {
            Array.set(array, index, reading.item(nodes, index, false, items));
        }
        return array;
    }
}
