package io.tickbus.record.internal.tree;

import io.tickbus.record.internal.tree.Node.Flag;
import io.tickbus.record.internal.tree.Node.Float32;
import io.tickbus.record.internal.tree.Node.Float64;
import io.tickbus.record.internal.tree.Node.Whole;
import java.lang.reflect.Array;
import java.util.AbstractList;
import tools.jackson.core.JsonGenerator;

/** An array of numbers or booleans as items. It is not copied, and is written with no node for each. */
public final class Primitives extends AbstractList<Node> {
    private final Object array;
    private final int size;

    public Primitives(Object array) {
        this.array = array;
        size = Array.getLength(array);
    }

    @Override
    public Node get(int index) {
        if (array instanceof int[] ints) {
            return new Whole(ints[index]);
        } else if (array instanceof float[] floats) {
            return new Float32(floats[index]);
        } else if (array instanceof long[] longs) {
            return new Whole(longs[index]);
        } else if (array instanceof double[] doubles) {
            return new Float64(doubles[index]);
        } else if (array instanceof short[] shorts) {
            return new Whole(shorts[index]);
        } else if (array instanceof byte[] bytes) {
            return new Whole(bytes[index]);
        }
        return new Flag(((boolean[]) array)[index]);
    }

    @Override
    public int size() {
        return size;
    }

    /** Writes the commonest kinds as a whole array, and returns false for the others. */
    boolean writeTo(JsonGenerator out) {
        if (array instanceof int[] ints) {
            out.writeArray(ints, 0, size);
        } else if (array instanceof long[] longs) {
            out.writeArray(longs, 0, size);
        } else if (array instanceof double[] doubles) {
            out.writeArray(doubles, 0, size);
        } else if (array instanceof float[] floats) {
            out.writeStartArray(null, size);
            for (float number : floats) {
                out.writeNumber(number);
            }
            out.writeEndArray();
        } else {
            return false;
        }
        return true;
    }
}
