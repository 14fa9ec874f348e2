package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Constant;
import io.tickbus.record.internal.tree.Node.Items;
import io.tickbus.record.internal.tree.Node.Nil;
import io.tickbus.record.internal.tree.Traits;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * A list, queue, set or map that is declared as a type of the JDK. Its items are stored in the order of iteration,
 * with the traits from which {@link Containers} chooses a class that keeps that order.
 *
 * @param keys the type of the items, or of a map's keys
 * @param values null unless it is a map
 */
record CollectionShape(
        Class<?> raw, Declared keys, @Nullable Declared values, Shapes shapes) implements Shape {
    private static final Map<String, Comparator<?>> COMPARATORS =
            Map.of("reverse", Collections.reverseOrder(), "caseInsensitive", String.CASE_INSENSITIVE_ORDER);

    /** A list, set or map may, unless it adds fields to one of the JDK's. A queue has rules of its own class. */
    static boolean mayComeBackAsAnother(Class<?> actual) {
        if (!Map.class.isAssignableFrom(actual)
                && (!Collection.class.isAssignableFrom(actual)
                        || (Queue.class.isAssignableFrom(actual) && !List.class.isAssignableFrom(actual)))) {
            return false;
        }
        return ClassShape.closedSuperclass(actual) == null
                || Classes.lineage(actual).stream()
                        .filter(owner -> !Classes.isJdk(owner))
                        .flatMap(owner -> Classes.instanceFields(owner).stream())
                        .allMatch(field -> field.isSynthetic() || Modifier.isTransient(field.getModifiers()));
    }

    @Override
    public Object contentType() {
        return Arrays.asList(keys, values);
    }

    @Override
    public List<Declared> warmUp() {
        return values == null ? List.of(keys) : List.of(keys, values);
    }

    @Override
    public Node write(Object value, Writing writing) {
        int traits = Containers.traitsOf(value);
        Comparator<?> comparator = Containers.comparatorOf(value);
        if (comparator != null && !canStore(comparator)) {
            if (!raw.isAssignableFrom(values == null ? LinkedHashSet.class : LinkedHashMap.class)) {
                throw new Fault("its comparator cannot be stored; make that an enum or a named class, and list it with"
                        + " Codecs.Builder.subtypes(Comparator.class, ...)");
            }
            traits &= ~Traits.SORTED; // it comes back in this order, as a set or map that does not sort
        }
        if (value instanceof BlockingQueue<?> queue && queue.remainingCapacity() < Integer.MAX_VALUE / 2) {
            throw new Fault("the queue would lose its bound; store a stand-in for it with Codecs.Builder.as");
        }
        Items items = write(value, traits, comparator, writing);
        if (writing.proves) {
            Object empty = Containers.create(raw, traits, null, keys.raw);
            Keys.check(value instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) value, empty);
        }
        return items;
    }

    Items write(Object value, int traits, @Nullable Comparator<?> comparator, Writing writing) {
        writing.budget.enter();
        Node order = (traits & Traits.SORTED) == 0 ? Nil.NIL : writeComparator(comparator, writing);
        List<Node> items = writing.items(Containers.walk(value), keys, values);
        writing.budget.leave();
        return new Items(traits, order, items);
    }

    private boolean canStore(Comparator<?> comparator) {
        Class<?> type = comparator instanceof Enum<?> constant ? constant.getDeclaringClass() : comparator.getClass();
        return COMPARATORS.containsValue(comparator)
                || shapes.standIns.of(type) != null
                || shapes.declared(Comparator.class).subtypes().nameOf(type) != null;
    }

    private Node writeComparator(@Nullable Comparator<?> comparator, Writing writing) {
        for (Map.Entry<String, Comparator<?>> known : COMPARATORS.entrySet()) {
            if (known.getValue().equals(comparator)) {
                writing.budget.sized(known.getKey().length());
                return new Constant(known.getKey());
            }
        }
        return writing.write(comparator, shapes.declared(Comparator.class));
    }

    @Override
    public Object read(Node node, Reading reading) {
        Items stored = checked(node);
        Object comparator = stored.comparator() instanceof Constant known
                ? COMPARATORS.get(known.name())
                : reading.field("comparator()", stored.comparator(), shapes.declared(Comparator.class));
        if (comparator == null && !(stored.comparator() instanceof Nil)) {
            throw new Fault("the comparator that it was sorted by is gone; keep that constant and its name");
        }
        Object empty = Containers.create(raw, stored.traits(), (Comparator<?>) comparator, keys.raw);
        return Containers.filled(empty, itemsOf(stored, reading, Containers.refusesNull(empty)));
    }

    Items checked(Node node) {
        if (node instanceof Items items
                && items.kind() != Traits.OPTIONAL
                && (items.kind() == Traits.MAP) == (values != null)) {
            return items;
        }
        throw Shape.misfit(node, raw);
    }

    List<@Nullable Object> itemsOf(Items stored, Reading reading, boolean refusesNull) {
        boolean set = stored.kind() == Traits.SET || Set.class.isAssignableFrom(raw);
        return reading.items(stored, keys, values, !refusesNull && !set && !stored.is(Traits.NO_NULLS));
    }
}
