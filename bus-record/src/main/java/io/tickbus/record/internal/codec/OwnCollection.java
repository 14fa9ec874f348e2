package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Items;
import io.tickbus.record.internal.tree.Traits;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The items of a collection class from outside the JDK, whose storage is out of reach. They come back through its
 * constructor and its own {@code add} or {@code put}.
 *
 * @param extendsJdk whether the JDK holds the items, so that the class's own fields are something else
 */
record OwnCollection(CollectionShape shape, Constructor<?> constructor, List<Member> members, boolean extendsJdk)
        implements Contents {
    @Override
    public boolean covers(Field field) {
        return !extendsJdk;
    }

    @Override
    public Node write(Object value, Writing writing) {
        Items items = shape.write(value, Containers.traitsOf(value) & ~Traits.SORTED, null, writing);
        if (writing.proves) {
            proveRefill(value, items.is(Traits.UNORDERED));
        }
        return items;
    }

    /** A comparator or a bound that only another constructor gives would be lost. */
    private void proveRefill(Object value, boolean inAnyOrder) {
        Object copy = Classes.call(() -> constructor.newInstance());
        for (Member member : members) {
            if (extendsJdk && member.field().getType().isPrimitive()) {
                Classes.set(member.field(), copy, Classes.get(member.field(), value));
            }
        }
        List<@Nullable Object> items = Containers.itemsOf(value);
        Containers.fill(copy, items);
        if (!inAnyOrder && !Containers.sameOrder(items, copy)) {
            throw new Fault("a new " + value.getClass().getName() + " would not hold these items in this order;"
                    + " store a stand-in for it with Codecs.Builder.as");
        }
    }

    @Override
    public Object read(Object blank, Node node, Reading reading) {
        Containers.fill(blank, shape.itemsOf(shape.checked(node), reading, false));
        return blank;
    }

    /** A set or map that came back by its fields may have placed its keys by identity hashes, which are others now. */
    static void rehash(Object value) {
        Set<?> keys = value instanceof Map<?, ?> map ? map.keySet() : value instanceof Set<?> set ? set : Set.of();
        for (Object key : keys) {
            if (!keys.contains(key)) {
                Containers.fill(value, Containers.itemsOf(value));
                return;
            }
        }
    }
}
