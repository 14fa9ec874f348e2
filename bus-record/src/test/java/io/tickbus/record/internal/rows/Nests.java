package io.tickbus.record.internal.rows;

import com.badlogic.gdx.math.RandomXS128;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ArrayMap;
import com.badlogic.gdx.utils.IdentityMap;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.IntSet;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.OrderedMap;
import com.badlogic.gdx.utils.OrderedSet;
import io.tickbus.record.Codecs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Builds random nests of records, classes, enums, arrays, and the JDK's and libGDX's collections. */
// What games carry, and only reflection reads.
@SuppressWarnings({"ArrayRecordComponent", "UnusedVariable", "JdkObsolete"})
final class Nests {
    static final Codecs CODECS = Codecs.builder()
            .subtypes(Item.class, Wand.class)
            .subtypes(ObjectMap.class, OrderedMap.class, IdentityMap.class)
            .subtypes(ObjectSet.class, OrderedSet.class)
            .build();

    sealed interface Nest {}

    enum Colour implements Nest {
        RED,
        GREEN {},
        BLUE,
        CYAN,
        PINK
    }

    record Cell(int x, int y) implements Nest {}

    record Scalars(byte b, short s, char c, long l, float f, Double d, boolean z, String text, Object any)
            implements Nest {}

    record Arrayed(Nest[] nests, int[][] grid, byte[] bytes, double[] reals) implements Nest {}

    record Jdk(Collection<Nest> items, Optional<Nest> maybe, Collection<String> sorted) implements Nest {}

    record Maps(Map<Nest, Nest> any, Map<Colour, Nest> byColour, Map<String, Nest> byName) implements Nest {}

    record GdxLists(Array<Nest> array, com.badlogic.gdx.utils.Queue<Nest> queue, IntArray ints, RandomXS128 random)
            implements Nest {}

    record GdxMaps(ObjectMap<Nest, Nest> any, ObjectMap<String, Nest> byName, IntMap<Nest> byId) implements Nest {}

    record GdxSets(ObjectSet<Nest> any, IntSet ids, ObjectIntMap<Colour> counts, ArrayMap<String, Cell> pairs)
            implements Nest {}

    /** Its {@code equals} proves nothing, and it has no empty constructor. */
    static non-sealed class Item implements Nest {
        private final int id;
        private final Nest inside;

        Item(int id, Nest inside) {
            this.id = id;
            this.inside = inside;
        }

        @Override
        public final boolean equals(Object other) {
            return other instanceof Item item && item.id == id;
        }

        @Override
        public final int hashCode() {
            return id;
        }
    }

    static final class Wand extends Item {
        private final Box<List<Colour>> sparks = new Box<>();

        Wand(int id, Nest inside, List<Colour> sparks) {
            super(id, inside);
            this.sparks.content = sparks;
        }
    }

    static final class Box<T> {
        T content;
    }

    /** It has no {@code equals}. */
    static final class Plain implements Nest {
        Box<Nest> box = new Box<>();
    }

    private final Random random;
    private final List<Nest> earlier = new ArrayList<>();

    private Nests(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    static Nest of(long seed) {
        return new Nests(seed).nest(3);
    }

    private Nest nest(int depth) {
        if (!earlier.isEmpty() && random.nextInt(12) == 0) {
            return pick(earlier);
        }
        Supplier<Nest> inner = () -> nest(depth - 1);
        Supplier<Nest> orNull = () -> random.nextInt(8) == 0 ? null : inner.get();
        Nest nest = switch (random.nextInt(depth == 0 ? 3 : 12)) {
            case 0 -> colour();
            case 1 -> cell();
            case 2 -> scalars();
            case 3 -> arrayed(orNull);
            case 4 -> new Jdk(collection(inner), Optional.ofNullable(orNull.get()), sorted());
            case 5 -> maps(inner, orNull);
            case 6 -> gdxLists(orNull);
            case 7 -> gdxMaps(inner, orNull);
            case 8 -> gdxSets(inner);
            case 9 -> new Item(random.nextInt(9), orNull.get());
            case 10 -> new Wand(random.nextInt(9), orNull.get(), some(this::colour));
            default -> plain(orNull.get());
        };
        earlier.add(nest);
        return nest;
    }

    private static Plain plain(Nest content) {
        Plain plain = new Plain();
        plain.box.content = content;
        return plain;
    }

    private Colour colour() {
        return pick(List.of(Colour.values()));
    }

    private Cell cell() {
        return new Cell(random.nextInt(9), random.nextInt());
    }

    private String text() {
        return String.join(
                "", some(() -> pick(List.of("a", "Aa", "BB", "\u00e9", "\0", "\ud83d", "\ude00", "\u4e16"))));
    }

    private Scalars scalars() {
        long bits = random.nextLong() >> random.nextInt(64);
        Object any = pick(List.of(
                bits, (int) bits, (byte) bits, 1f, 1d, 'c', text(), new UUID(bits, 1), List.of(1L), new long[] {bits}));
        return new Scalars(
                (byte) bits,
                (short) bits,
                (char) random.nextInt(),
                bits,
                pick(List.of(Float.NaN, -0f, Float.MIN_VALUE, random.nextFloat())),
                pick(Arrays.asList(null, Double.NEGATIVE_INFINITY, -0d, random.nextGaussian())),
                random.nextBoolean(),
                text(),
                any);
    }

    private Arrayed arrayed(Supplier<Nest> inner) {
        byte[] bytes = new byte[random.nextInt(5)];
        random.nextBytes(bytes);
        return new Arrayed(
                random.nextInt(4) == 0
                        ? some(this::cell).toArray(Cell[]::new)
                        : some(inner).toArray(Nest[]::new),
                some(() -> random.ints(random.nextInt(3)).toArray()).toArray(int[][]::new),
                bytes,
                random.doubles(random.nextInt(3)).toArray());
    }

    private Collection<Nest> collection(Supplier<Nest> inner) {
        List<Nest> items = some(inner);
        return switch (random.nextInt(8)) {
            case 0 -> new ArrayList<>(items);
            case 1 -> new LinkedList<>(items);
            case 2 -> List.copyOf(items);
            case 3 -> new ArrayDeque<>(items);
            case 4 -> new HashSet<>(items);
            case 5 -> Set.copyOf(items);
            case 6 -> Collections.unmodifiableSet(new LinkedHashSet<>(items));
            default -> new LinkedHashSet<>(items);
        };
    }

    private Collection<String> sorted() {
        Collection<String> sorted = pick(List.of(
                new TreeSet<>(),
                new TreeSet<>(Collections.reverseOrder()),
                new PriorityQueue<>(),
                new PriorityQueue<>(String.CASE_INSENSITIVE_ORDER)));
        sorted.addAll(some(this::text));
        return sorted;
    }

    private Maps maps(Supplier<Nest> inner, Supplier<Nest> orNull) {
        Maps maps = new Maps(
                pick(List.of(new HashMap<>(), new LinkedHashMap<>(), new IdentityHashMap<>())),
                pick(List.of(new HashMap<>(), new EnumMap<>(Colour.class))),
                pick(List.of(new TreeMap<>(), new ConcurrentHashMap<>(), new HashMap<>(1000))));
        fill(maps.any::put, inner, orNull);
        fill(maps.byColour::put, this::colour, orNull);
        fill(maps.byName::put, this::text, inner);
        return maps;
    }

    private GdxLists gdxLists(Supplier<Nest> inner) {
        GdxLists lists = new GdxLists(
                random.nextBoolean() ? new Array<>(random.nextBoolean(), 2) : new Array<>(Nest[]::new),
                new com.badlogic.gdx.utils.Queue<>(2),
                IntArray.with(random.ints(random.nextInt(4)).toArray()),
                new RandomXS128(random.nextLong()));
        some(inner).forEach(lists.array::add);
        some(inner).forEach(random.nextBoolean() ? lists.queue::addFirst : lists.queue::addLast);
        return lists;
    }

    private GdxMaps gdxMaps(Supplier<Nest> inner, Supplier<Nest> orNull) {
        int kind = random.nextInt(3);
        GdxMaps maps = new GdxMaps(
                kind == 0 ? new ObjectMap<>(1) : kind == 1 ? new OrderedMap<>(1) : new IdentityMap<>(1),
                new ObjectMap<>(random.nextInt(9), 0.9f),
                new IntMap<>(random.nextInt(9)));
        // An IdentityMap is in identity order whatever its keys are, which a key with no equals tells the portrait.
        fill(maps.any::put, kind == 2 ? () -> plain(inner.get()) : inner, orNull);
        fill(maps.byName::put, this::text, orNull);
        fill(maps.byId::put, () -> random.nextInt(9) - 2, orNull);
        maps.byName.remove(text());
        return maps;
    }

    private GdxSets gdxSets(Supplier<Nest> inner) {
        GdxSets sets = new GdxSets(
                random.nextBoolean() ? new ObjectSet<>(2) : new OrderedSet<>(2),
                IntSet.with(random.ints(random.nextInt(6), -2, 9).toArray()),
                new ObjectIntMap<>(),
                new ArrayMap<>(2));
        some(inner).forEach(sets.any::add);
        fill(sets.counts::put, this::colour, random::nextInt);
        fill(sets.pairs::put, this::text, this::cell);
        return sets;
    }

    private <K, V> void fill(BiConsumer<K, V> put, Supplier<K> keys, Supplier<V> values) {
        some(keys).forEach(key -> put.accept(key, values.get()));
    }

    private <T> List<T> some(Supplier<T> each) {
        return Stream.generate(each).limit(random.nextInt(5)).toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
