package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Items;
import io.tickbus.record.internal.tree.Node.Nil;
import io.tickbus.record.internal.tree.Traits;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * libGDX's {@code ObjectMap}, {@code IntMap}, {@code ObjectSet} and the like. Their keys are placed anew when they are
 * read, since an enum's hash differs from one JVM to the next.
 *
 * <p>These tables probe linearly, so a key lies at its hash or in the unbroken run of keys after it. Take the keys
 * round the table from just after an empty place, and put them in that order into a table of the same size: each lands
 * where it was, if its hash is the same. So the order of iteration is kept wherever it can be.
 */
final class GdxTable implements Gdx {
    private static final Set<String> COVERED = Set.of("keyTable", "valueTable", "size", "threshold", "shift");

    private final Map<String, Member> members;
    private final Member keys;
    private final @Nullable Member values;
    private final Method locateKey;
    private final Method place;
    /** What an empty place holds: null, or zero. */
    private final @Nullable Object empty;

    GdxTable(Class<?> type, Map<String, Member> members) {
        this.members = members;
        keys = Objects.requireNonNull(members.get("keyTable"));
        values = members.get("valueTable");
        Class<?> key = keys.field().getType().getComponentType();
        empty = Array.get(Array.newInstance(key, 1), 0);
        try {
            Class<?> owner = keys.field().getDeclaringClass();
            locateKey = Classes.open(owner.getDeclaredMethod("locateKey", key));
            place = Classes.open(owner.getDeclaredMethod("place", key));
        } catch (NoSuchMethodException older) {
            throw new Fault(
                    "this " + type.getName() + " places its keys in a way that is not known; use libGDX 1.9.11"
                            + " or later, and give a shrinker the rules of bus-record",
                    older);
        }
    }

    @Override
    public boolean covers(Field field) {
        return Gdx.isOwn(field) && COVERED.contains(field.getName());
    }

    @Override
    public Node write(Object value, Writing writing) {
        writing.budget.enter();
        writing.budget.slots(Array.getLength(table(keys, value)));
        List<@Nullable Object> entries = entriesOf(value);
        List<Node> items = writing.items(entries, keys.declared().component(), valueType());
        writing.budget.leave();
        if (writing.proves) {
            List<@Nullable Object> all = Keys.of(entries, width());
            if (!isByIdentity(value)) {
                Keys.checkAllKept(all.size(), new HashSet<>(all).size());
            }
            Keys.checkCollisions(
                    all.stream()
                            .mapToLong(key -> probes(value, key, locate(value, key)))
                            .sum(),
                    all.size());
        }
        return new Items(kind() | Traits.UNORDERED, Nil.NIL, items);
    }

    /** Lays the entries side by side from the first place on, which is the order in which {@link #repair} takes them. */
    @Override
    public Object read(Object blank, Node node, Reading reading) {
        int length = number("mask", blank).intValue() + 1;
        if (!(node instanceof Items stored)
                || stored.kind() != kind()
                || length <= stored.items().size() / width()) {
            throw Gdx.broken(blank);
        }
        reading.budget.slots(length);
        List<@Nullable Object> entries =
                reading.items(stored, keys.declared().component(), valueType(), values != null);
        replaceTables(blank, length);
        for (int index = 0; index < entries.size(); index += width()) {
            if (Objects.equals(empty, entries.get(index))) {
                throw Gdx.broken(blank);
            }
            put(blank, index / width(), entries, index);
        }
        return blank;
    }

    @Override
    public void repair(Object value) {
        int length = Array.getLength(table(keys, value));
        float loadFactor = number("loadFactor", value).floatValue();
        if (length < 2
                || Integer.bitCount(length) != 1
                || !(loadFactor > 0 && loadFactor < 1)
                || (values != null && Array.getLength(table(values, value)) != length)) {
            throw Gdx.broken(value);
        }
        List<@Nullable Object> entries = entriesOf(value);
        int count = entries.size() / width();
        replaceTables(value, length);
        set("mask", value, length - 1);
        set("shift", value, Long.numberOfLeadingZeros(length - 1));
        set("threshold", value, (int) (length * loadFactor));
        long collisions = 0;
        for (int index = 0; index < entries.size(); index += width()) {
            Object key = entries.get(index);
            int found = locate(value, key);
            Keys.checkAllKept(count, found < 0 ? count : count - 1);
            collisions += probes(value, key, found);
            Keys.checkCollisions(collisions, count);
            put(value, ~found, entries, index);
        }
        Member zero = members.get("hasZeroValue");
        set("size", value, zero != null && Boolean.TRUE.equals(Classes.get(zero.field(), value)) ? count + 1 : count);
        repairOrder(value, count);
    }

    /** An {@code OrderedMap} or {@code OrderedSet} lists its keys too, and there a removed constant has become null. */
    private void repairOrder(Object value, int count) {
        Member order = members.get(values == null ? "items" : "keys");
        if (order == null) {
            return;
        }
        Object list = Classes.get(order.field(), value);
        if (!(list instanceof Iterable<?> listed)) {
            throw Gdx.broken(value);
        }
        int found = 0;
        for (Iterator<?> each = listed.iterator(); each.hasNext(); ) {
            Object key = each.next();
            if (key == null) {
                each.remove();
            } else if (locate(value, key) < 0 || ++found > count) {
                throw Gdx.broken(value);
            }
        }
        if (found < count) {
            throw Gdx.broken(value);
        }
    }

    /** Returns the keys, each with its value, round the table from just after its first empty place. */
    private List<@Nullable Object> entriesOf(Object value) {
        Object keyTable = table(keys, value);
        int length = Array.getLength(keyTable);
        int start = IntStream.range(0, length)
                .filter(index -> Objects.equals(empty, Array.get(keyTable, index)))
                .findFirst()
                .orElseThrow(() -> Gdx.broken(value));
        List<@Nullable Object> entries = new ArrayList<>();
        for (int step = 1; step < length; step++) {
            int index = (start + step) % length;
            Object key = Array.get(keyTable, index);
            if (!Objects.equals(empty, key)) {
                entries.add(key);
                if (values != null) {
                    entries.add(Array.get(table(values, value), index));
                }
            }
        }
        return entries;
    }

    /** Returns the key's place, or the complement of the empty place that it would take. */
    private int locate(Object value, @Nullable Object key) {
        return (int) Classes.call(() -> locateKey.invoke(value, key));
    }

    /** Returns how many other keys lie between a key's hash and the place that was found for it. */
    private int probes(Object value, @Nullable Object key, int found) {
        int home = (int) Classes.call(() -> place.invoke(value, key));
        return ((found < 0 ? ~found : found) - home) & (Array.getLength(table(keys, value)) - 1);
    }

    private static boolean isByIdentity(Object value) {
        return Classes.lineage(value.getClass()).stream()
                .anyMatch(type -> type.getName().startsWith(PACKAGE + ".Identity"));
    }

    private void put(Object value, int at, List<@Nullable Object> entries, int index) {
        Array.set(table(keys, value), at, entries.get(index));
        if (values != null) {
            Array.set(table(values, value), at, entries.get(index + 1));
        }
    }

    private void replaceTables(Object value, int length) {
        for (Member table : values == null ? List.of(keys) : List.of(keys, values)) {
            Classes.set(
                    table.field(),
                    value,
                    Array.newInstance(table.field().getType().getComponentType(), length));
        }
    }

    private static Object table(Member table, Object value) {
        Object array = Classes.get(table.field(), value);
        if (array == null) {
            throw Gdx.broken(value);
        }
        return array;
    }

    private Number number(String name, Object value) {
        return (Number) Objects.requireNonNull(Classes.get(field(name), value));
    }

    private void set(String name, Object value, int number) {
        Classes.set(field(name), value, number);
    }

    private Field field(String name) {
        return Objects.requireNonNull(members.get(name), name).field();
    }

    private @Nullable Declared valueType() {
        return values == null ? null : values.declared().component();
    }

    private int kind() {
        return values == null ? Traits.SET : Traits.MAP;
    }

    private int width() {
        return values == null ? 1 : 2;
    }
}
