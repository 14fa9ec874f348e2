package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Traits;
import java.lang.reflect.Constructor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What there is to know about the JDK's collections. A map's items are its keys and values in turn. */
@SuppressWarnings("JdkObsolete") // a game may declare any of them
final class Containers {
    /** A queue comes back as its own class, so these are named where a wider type is declared. */
    static final Set<Class<?>> QUEUES = Set.of(
            ArrayDeque.class,
            PriorityQueue.class,
            ConcurrentLinkedQueue.class,
            ConcurrentLinkedDeque.class,
            LinkedBlockingQueue.class,
            LinkedBlockingDeque.class,
            PriorityBlockingQueue.class);

    private static final int MAX_DOUBLINGS = 12;

    private record Maker(Class<?> type, int kind, boolean sorts, Function<@Nullable Comparator<Object>, Object> make) {}

    /** In the order of preference. Those that do not sort keep the order in which they are filled. */
    private static final List<Maker> MAKERS = List.of(
            new Maker(ArrayList.class, Traits.LIST, false, order -> new ArrayList<>()),
            new Maker(LinkedList.class, Traits.LIST, false, order -> new LinkedList<>()),
            new Maker(PriorityQueue.class, Traits.LIST, true, PriorityQueue::new),
            new Maker(PriorityBlockingQueue.class, Traits.LIST, true, order -> new PriorityBlockingQueue<>(1, order)),
            new Maker(LinkedHashSet.class, Traits.SET, false, order -> new LinkedHashSet<>()),
            new Maker(TreeSet.class, Traits.SET, true, TreeSet::new),
            new Maker(ConcurrentSkipListSet.class, Traits.SET, true, ConcurrentSkipListSet::new),
            new Maker(LinkedHashMap.class, Traits.MAP, false, order -> new LinkedHashMap<>()),
            new Maker(TreeMap.class, Traits.MAP, true, TreeMap::new),
            new Maker(ConcurrentHashMap.class, Traits.MAP, false, order -> new ConcurrentHashMap<>()),
            new Maker(ConcurrentSkipListMap.class, Traits.MAP, true, ConcurrentSkipListMap::new));

    private Containers() {}

    static int traitsOf(Object value) {
        Collection<?> keys = value instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) value;
        int traits = value instanceof Map ? Traits.MAP : value instanceof Set ? Traits.SET : Traits.LIST;
        if (value instanceof SortedSet
                || value instanceof SortedMap
                || value instanceof PriorityQueue
                || value instanceof PriorityBlockingQueue) {
            traits |= Traits.SORTED;
        } else if (value instanceof EnumSet || value instanceof EnumMap) {
            traits |= Traits.ENUM_KEYS;
        } else if (!(value instanceof List || value instanceof Queue)
                && !keys.spliterator().hasCharacteristics(Spliterator.ORDERED)) {
            traits |= Traits.UNORDERED;
        }
        boolean immutable = value.getClass().getName().startsWith("java.util.ImmutableCollections");
        return traits
                | (immutable || refusesNull(value) ? Traits.NO_NULLS : 0)
                | (value instanceof IdentityHashMap ? Traits.IDENTITY : 0);
    }

    static boolean refusesNull(Object value) {
        return (value instanceof Queue && !(value instanceof List))
                || value instanceof ConcurrentMap
                || value instanceof Hashtable;
    }

    /** Returns null for the natural order, or none. */
    static @Nullable Comparator<?> comparatorOf(Object value) {
        Comparator<?> comparator = null;
        if (value instanceof SortedSet<?> set) {
            comparator = set.comparator();
        } else if (value instanceof SortedMap<?, ?> map) {
            comparator = map.comparator();
        } else if (value instanceof PriorityQueue<?> queue) {
            comparator = queue.comparator();
        } else if (value instanceof PriorityBlockingQueue<?> queue) {
            comparator = queue.comparator();
        }
        return Comparator.naturalOrder().equals(comparator) ? null : comparator;
    }

    /** Copies nothing, so that a collection far past the limit is refused before it costs memory. */
    static Iterable<?> walk(Object value) {
        if (!(value instanceof Map<?, ?> map)) {
            return (Iterable<?>) value;
        }
        return (Iterable<@Nullable Object>) () -> new Iterator<>() {
            private final Iterator<? extends Map.Entry<?, ?>> entries =
                    map.entrySet().iterator();
            private Map.@Nullable Entry<?, ?> begun;

            @Override
            public boolean hasNext() {
                return begun != null || entries.hasNext();
            }

            @Override
            public @Nullable Object next() {
                Map.Entry<?, ?> entry = begun;
                if (entry != null) {
                    begun = null;
                    return entry.getValue();
                }
                begun = entries.next();
                return begun.getKey();
            }
        };
    }

    static List<@Nullable Object> itemsOf(Object value) {
        List<@Nullable Object> items = new ArrayList<>();
        walk(value).forEach(items::add);
        return items;
    }

    /** Returns an empty collection of the declared type that has those traits, as far as the type allows. */
    @SuppressWarnings("unchecked") // the comparator was that of these very items
    static Object create(Class<?> declared, int traits, @Nullable Comparator<?> comparator, Class<?> keys) {
        int kind = traits & Traits.MAP;
        Class<?> forEnums = kind == Traits.MAP ? EnumMap.class : EnumSet.class;
        if (keys.isEnum()
                && (declared == forEnums
                        || ((traits & Traits.ENUM_KEYS) != 0 && declared.isAssignableFrom(forEnums)))) {
            return ofEnum(keys, kind == Traits.MAP);
        } else if ((traits & Traits.IDENTITY) != 0
                && kind == Traits.MAP
                && declared.isAssignableFrom(IdentityHashMap.class)) {
            return new IdentityHashMap<>(0);
        }
        Maker best = null;
        int bestFit = -1;
        for (Maker maker : MAKERS) {
            int fit = (maker.kind == kind ? 2 : 0) + (maker.sorts == ((traits & Traits.SORTED) != 0) ? 1 : 0);
            if (fit > bestFit
                    && (maker.kind == Traits.MAP) == (kind == Traits.MAP)
                    && declared.isAssignableFrom(maker.type)) {
                best = maker;
                bestFit = fit;
            }
        }
        if (best != null) {
            return best.make.apply((Comparator<Object>) comparator);
        }
        Class<?> type = declared.isInterface() ? LinkedBlockingDeque.class : declared;
        Constructor<?> empty = Classes.emptyConstructor(type);
        if (empty == null
                || !declared.isAssignableFrom(type)
                || Classes.isOpenEnded(type)
                || !empty.trySetAccessible()) {
            throw new Fault("a " + declared.getName() + " cannot be made anew; declare a List, Deque, Set or Map, with"
                    + " the types that it holds");
        }
        return Classes.call(() -> empty.newInstance());
    }

    @SuppressWarnings("unchecked") // the caller has checked that it is an enum
    private static <E extends Enum<E>> Object ofEnum(Class<?> type, boolean map) {
        return map ? new EnumMap<E, Object>((Class<E>) type) : EnumSet.noneOf((Class<E>) type);
    }

    /** Returns the collection with the items in it, or another of its class that keeps their order where it does not. */
    static Object filled(Object empty, List<@Nullable Object> items) {
        fill(empty, items);
        boolean concurrent = empty.getClass() == ConcurrentHashMap.class;
        if ((concurrent || empty.getClass() == Hashtable.class) && !sameOrder(items, empty)) {
            // Their order follows from the size of the table, which a game may have let grow and then emptied.
            int least = Integer.highestOneBit(items.size() / 8 + 1);
            for (int doublings = 0;
                    doublings < MAX_DOUBLINGS && least << doublings <= 8 * items.size() + 512;
                    doublings++) {
                int size = least << doublings;
                Map<Object, Object> other = concurrent ? new ConcurrentHashMap<>(size) : new Hashtable<>(12 * size - 1);
                for (int entry = 0; entry < items.size(); entry += 2) {
                    int index = concurrent ? entry : items.size() - 2 - entry; // a Hashtable puts new keys in front
                    other.put(items.get(index), items.get(index + 1));
                }
                if (sameOrder(items, other)) {
                    return other;
                }
            }
        }
        return empty;
    }

    /** Replaces what the collection holds. */
    @SuppressWarnings("unchecked") // the items were read as its own types
    static void fill(Object target, List<@Nullable Object> items) {
        int width = target instanceof Map ? 2 : 1;
        Keys.checkCollisions(Keys.of(items, width), target);
        int size;
        if (target instanceof Map<?, ?> map) {
            map.clear();
            for (int index = 0; index < items.size(); index += 2) {
                ((Map<@Nullable Object, @Nullable Object>) map).put(items.get(index), items.get(index + 1));
            }
            size = map.size();
        } else {
            Collection<@Nullable Object> collection = (Collection<@Nullable Object>) target;
            collection.clear();
            collection.addAll(items);
            size = collection.size();
        }
        Keys.checkAllKept(items.size() / width, size);
    }

    @SuppressWarnings("ReferenceEquality")
    static boolean sameOrder(List<@Nullable Object> items, Object collection) {
        Iterator<?> held = walk(collection).iterator();
        // A collection of primitives boxes them anew.
        return items.stream().allMatch(item -> {
            Object twin = held.next();
            return item == twin || (item != null && ScalarShape.CLASSES.contains(item.getClass()) && item.equals(twin));
        });
    }
}
