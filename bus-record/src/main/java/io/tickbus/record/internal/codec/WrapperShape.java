package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Items;
import io.tickbus.record.internal.tree.Node.Nil;
import io.tickbus.record.internal.tree.Traits;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;

/** The JDK's holders of one or two objects: {@code Optional}, {@code AtomicReference} and {@code Map.Entry}. */
final class WrapperShape implements Shape {
    /** Its name is the JDK's own business, so it is not stored. */
    static final Class<?> ENTRY = Map.entry(0, 0).getClass();

    /** Those that can be named where a wider type is declared. */
    static final Set<Class<?>> CLASSES = Set.of(
            Optional.class,
            AtomicReference.class,
            AbstractMap.SimpleEntry.class,
            AbstractMap.SimpleImmutableEntry.class,
            ENTRY);

    private final Class<?> raw;
    final Declared first;
    private final @Nullable Declared second;

    WrapperShape(JavaType type, Shapes shapes) {
        raw = type.getRawClass();
        boolean entry = Map.Entry.class.isAssignableFrom(raw);
        first = shapes.argument(type, entry ? Map.Entry.class : raw, 0);
        second = entry ? shapes.argument(type, Map.Entry.class, 1) : null;
    }

    static boolean covers(Class<?> type) {
        return CLASSES.contains(type);
    }

    @Override
    public List<Declared> warmUp() {
        return List.of(first);
    }

    @Override
    public Node write(Object value, Writing writing) {
        writing.budget.enter();
        Items items;
        if (value instanceof Map.Entry<?, ?> entry) {
            items = new Items(
                    Traits.MAP, Nil.NIL, writing.items(Arrays.asList(entry.getKey(), entry.getValue()), first, second));
        } else {
            Object held =
                    value instanceof Optional<?> optional ? optional.orElse(null) : ((AtomicReference<?>) value).get();
            items = new Items(Traits.OPTIONAL, Nil.NIL, held == null ? List.of() : List.of(writing.write(held, first)));
        }
        writing.budget.leave();
        return items;
    }

    @Override
    public Object read(Node node, Reading reading) {
        if (node instanceof Items items && second == null && items.kind() == Traits.OPTIONAL) {
            Object held =
                    items.items().isEmpty() ? null : reading.read(items.items().get(0), first);
            return raw == Optional.class ? Optional.ofNullable(held) : new AtomicReference<>(held);
        } else if (node instanceof Items items
                && second != null
                && items.kind() == Traits.MAP
                && items.items().size() == 2) {
            return entry(reading.item(items.items(), 0, true, first), reading.item(items.items(), 1, true, second));
        }
        throw Shape.misfit(node, raw);
    }

    private Object entry(@Nullable Object key, @Nullable Object value) {
        if (raw == AbstractMap.SimpleEntry.class) {
            return new AbstractMap.SimpleEntry<>(key, value);
        }
        return raw == AbstractMap.SimpleImmutableEntry.class || key == null || value == null
                ? new AbstractMap.SimpleImmutableEntry<>(key, value)
                : Map.entry(key, value);
    }
}
