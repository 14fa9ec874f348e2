package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Budget;
import io.tickbus.record.internal.tree.Node;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Objects;
import java.util.Set;

/** libGDX's {@code Array}, {@code IntArray} and the like. Only the items in use are stored. */
record GdxArray(Member items, Field size) implements Gdx {
    /** The last three are what a {@code SnapshotArray} keeps for its loops. */
    private static final Set<String> COVERED = Set.of("items", "size", "snapshot", "recycled", "snapshots");

    @Override
    public boolean covers(Field field) {
        return Gdx.isOwn(field) && COVERED.contains(field.getName());
    }

    @Override
    public Node write(Object value, Writing writing) {
        Object array = Objects.requireNonNull(Classes.get(items.field(), value));
        if (!(array instanceof byte[] || array instanceof char[])) {
            new Budget(0).scalars(sizeOf(value)); // so that one far past the limit is not copied first
        }
        return writing.write(Gdx.copyOf(array, sizeOf(value)), items.declared());
    }

    @Override
    public Object read(Object blank, Node node, Reading reading) {
        Object array = reading.read(node, items.declared());
        if (array == null) {
            throw Gdx.broken(blank);
        }
        Classes.set(items.field(), blank, array);
        Classes.set(size, blank, Array.getLength(array));
        return blank;
    }

    @Override
    public void repair(Object value) {
        Object array = Classes.get(items.field(), value);
        if (array == null || sizeOf(value) < 0 || sizeOf(value) > Array.getLength(array)) {
            throw Gdx.broken(value);
        }
    }

    private int sizeOf(Object value) {
        return (int) Objects.requireNonNull(Classes.get(size, value));
    }
}
