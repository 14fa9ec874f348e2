package io.tickbus.record.internal.rows;

import static io.tickbus.record.internal.rows.Trips.FIRST;
import static io.tickbus.record.internal.rows.Trips.LATEST;
import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.math.RandomXS128;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.SnapshotArray;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import io.tickbus.record.harness.Topics.Element;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary objects need no annotation and no rule. */
// What games carry, and only reflection reads.
@SuppressWarnings({"ArrayRecordComponent", "UnusedVariable", "NonApiType", "JdkObsolete", "serial", "HidingField"})
class ObjectsComeBackTest {
    record Cell(int x, int y) {}

    record Tags(Set<String> tags, HashSet<String> concrete) {}

    record Names(Array<String> plain, Array<String> typed, SnapshotArray<Cell> cells, IntMap<String> byId) {}

    record Queues(Deque<Cell> path, Queue<Integer> heap, Queue<String> shared, Collection<String> set) {}

    record Board(Map<Cell, String> cells, Map<Optional<Long>, List<Cell>> odd) {}

    record Tables(ConcurrentHashMap<String, Integer> concurrent, Hashtable<String, Integer> old) {}

    record Sorted(Map<String, Integer> names, Set<Element> elements) {}

    record Loose(Object anything, List<Object> things, Number number) {}

    record Jdk(UUID id, ZonedDateTime at, ZoneId zone, BitSet bits, AtomicInteger count, StringBuilder text) {}

    record Entries(Map.Entry<Cell, String> entry) {}

    sealed interface Result<T> {}

    record Found<T>(T value) implements Result<T> {}

    enum Missing implements Result<Cell> {
        NOWHERE {}
    }

    /** What Kotlin makes of an {@code object}. */
    static final class Pending implements Result<Cell> {
        public static final Pending INSTANCE = new Pending();

        private Pending() {}
    }

    record Search(List<Result<Cell>> results) {}

    static class Unit {
        private final int health;

        Unit(int health, String unused) {
            this.health = health;
        }
    }

    static final class Hero extends Unit {
        private final long health;

        Hero(int base, long own) {
            super(base, "");
            health = own;
        }
    }

    record Party(List<Unit> units, Map<Unit, String> roles) {}

    static final class Bag extends ArrayList<Cell> {
        int gold;
    }

    static final class Road extends AbstractList<Cell> {
        private final Object[] cells = {new Cell(1, 2)};
        int cost;

        @Override
        public Cell get(int index) {
            return (Cell) cells[index];
        }

        @Override
        public int size() {
            return cells.length;
        }
    }

    static final class Counted {
        static int made;
        final int id = ++made;
        transient List<String> cache = new ArrayList<>();

        @JsonIgnore
        Runnable listener = () -> {};
    }

    record Code(@JsonValue String text) {}

    static final class Created {
        final int side;
        final transient int area;

        @JsonCreator
        Created(@JsonProperty("side") int side) {
            this.side = side;
            area = side * side;
        }
    }

    record Defensive(List<Cell> cells, int[] marks) {
        Defensive {
            cells = List.copyOf(cells);
            marks = marks.clone();
        }
    }

    static Stream<Object> values() {
        Array<String> typed = new Array<>(String[]::new);
        typed.add("t");
        IntMap<String> byId = new IntMap<>();
        IntStream.range(-3, 90).forEach(id -> byId.put(id * 31, "#" + id));
        Queue<Integer> heap = new PriorityQueue<>(Collections.reverseOrder());
        heap.addAll(List.of(3, 9, 1, 7));
        Tables tables = new Tables(new ConcurrentHashMap<>(), new Hashtable<>());
        IntStream.range(0, 200).forEach(n -> tables.concurrent.put("k" + n * 7, n));
        tables.old.putAll(tables.concurrent);
        tables.concurrent.values().removeIf(n -> n % 5 != 0);
        Bag bag = new Bag();
        bag.add(new Cell(1, 1));
        bag.gold = 5;
        Road road = new Road();
        road.cost = 3;
        return Stream.of(
                new Names(Array.with("a", null), typed, SnapshotArray.with(new Cell(1, 2)), byId),
                new Array<>(Array.with("top")),
                new Vector2(1, -0f),
                new Queues(
                        new ArrayDeque<>(List.of(new Cell(2, 1))),
                        heap,
                        new ConcurrentLinkedQueue<>(List.of("q")),
                        Set.of("s")),
                new Board(Map.of(new Cell(1, 2), "x"), Map.of(Optional.empty(), List.of())),
                tables,
                new Loose(5L, List.of(1, 2f, 3d, 'c', (byte) 4, "s", new int[] {1}, new String[][] {{"x"}}), (short) 1),
                new Loose(Map.of(1L, Set.of(true)), List.of(new UUID(1, 2), Duration.ZERO), new BigDecimal("1.50")),
                new Jdk(
                        new UUID(-1, 2),
                        ZonedDateTime.parse("2026-10-25T02:30+01:00[Europe/Berlin]"),
                        ZoneId.of("Asia/Tokyo"),
                        BitSet.valueOf(new long[] {5, 1}),
                        new AtomicInteger(4),
                        new StringBuilder("b")),
                BigInteger.TWO.pow(70).negate(),
                URI.create("a:b"),
                Locale.GERMANY,
                OptionalInt.of(3),
                new Search(List.of(new Found<>(new Cell(1, 2)), Missing.NOWHERE, Pending.INSTANCE)),
                new Hero(1, 2),
                bag,
                road,
                new Code("c"),
                new Defensive(List.of(new Cell(1, 2)), new int[] {3}),
                new float[] {Float.intBitsToFloat(0x7fc00001), -0f},
                new char[] {'a', '\ud83d'},
                new long[] {Long.MIN_VALUE, Long.MAX_VALUE});
    }

    @ParameterizedTest
    @MethodSource("values")
    void itComesBackAsItWas(Object value) throws CodecException {
        LATEST.comesBack(value);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aSetKeepsItsOrder(int version) throws CodecException {
        List<String> order = List.of("z", "a", "m", "b");

        (version == 1 ? FIRST : LATEST).comesBack(new Tags(new LinkedHashSet<>(order), new LinkedHashSet<>(order)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gg \ud83d", "\ude00", "\ude00\ud83d", "\0", "gg \ud83d\ude00", "\ufeff\uffff"})
    void anyStringComesBack(String text) throws CodecException {
        LATEST.comesBack(text);
        LATEST.comesBack("x" + text.repeat(9_000));
        LATEST.comesBack(new HashMap<>(Map.of(text, text.charAt(text.length() - 1))));
    }

    @Test
    void sortedCollectionsGoOnSorting() throws CodecException {
        Map<String, Integer> names = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        names.put("Ada", 1);

        Sorted back = LATEST.comesBack(new Sorted(names, EnumSet.of(Element.AIR)));
        back.elements.add(Element.WATER);

        assertThat(back.names.get("ADA")).isEqualTo(1);
        assertThat(back.elements).containsExactly(Element.WATER, Element.AIR);
    }

    @Test
    void aSetThatALambdaSortedKeepsItsOrder() throws CodecException {
        Set<String> byLength = new TreeSet<>((one, other) -> other.length() - one.length());
        byLength.addAll(List.of("a", "ccc", "bb"));

        assertThat(LATEST.comesBack(new Tags(byLength, null)).tags).containsExactly("ccc", "bb", "a");
    }

    @Test
    void anEntryKeepsItsTypes() throws CodecException {
        assertThat(LATEST.readAs(new Entries(Map.entry(new Cell(1, 2), "v")), Entries.class).entry)
                .isEqualTo(Map.entry(new Cell(1, 2), "v"));
    }

    record Path(Array<Cell> cells, Map.Entry<String, Integer> cost) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Annotated(Path path) {}

    @Test
    void whatJacksonBringsBackInOtherStorageIsStillWritten() throws CodecException {
        Path path = new Path(new Array<>(), Map.entry("gold", 2));
        path.cells.add(new Cell(1, 2));

        assertThat(FIRST.readAs(path, Path.class)).isEqualTo(path);
        assertThat(LATEST.readAs(new Annotated(path), Annotated.class).path).isEqualTo(path);
    }

    @Test
    void aRandomGoesOnWithTheSameNumbers() throws CodecException {
        for (Random random : List.of(new RandomXS128(7), new Random(7))) {
            double unused = random.nextGaussian(); // which keeps a second one for the next call
            Random back = LATEST.readAs(random, random.getClass());

            assertThat(back).hasSameClassAs(random);
            assertThat(List.of(back.nextGaussian(), back.nextLong(), back.nextGaussian()))
                    .isEqualTo(List.of(random.nextGaussian(), random.nextLong(), random.nextGaussian()));
        }
    }

    @Test
    void aSingletonStaysOne() throws CodecException {
        assertThat(LATEST.readAs(Pending.INSTANCE, Pending.class)).isSameAs(Pending.INSTANCE);
    }

    @Test
    void anObjectThatOccursTwiceIsStillOne() throws CodecException {
        Unit unit = new Unit(3, "");

        Party back = LATEST.comesBack(new Party(List.of(unit), new LinkedHashMap<>(Map.of(unit, "scout"))));

        assertThat(back.roles.get(back.units.get(0))).isEqualTo("scout");
    }

    @Test
    void onlyReadingRunsAClassesConstructor() throws CodecException {
        Counted counted = new Counted();

        byte[] bytes = LATEST.write(counted);

        assertThat(Counted.made).isEqualTo(counted.id);
        Counted back = LATEST.read(bytes, Counted.class);
        assertThat(back.id).isEqualTo(counted.id);
        assertThat(back.cache).isEmpty();
        assertThat(back.listener).isNotNull();
    }

    @Test
    void jacksonsCreatorStillRuns() throws CodecException {
        assertThat(LATEST.comesBack(new Created(3)).area).isEqualTo(9);
    }

    @Test
    void aTableOfLibGdxGoesOnGrowingAsTheOriginalDoes() throws CodecException {
        ObjectMap<String, Integer> map = new ObjectMap<>(4, 0.9f);
        for (int count = 0; count < 120; count++) {
            ObjectMap<String, Integer> back = LATEST.comesBack(map);
            for (ObjectMap<String, Integer> each : List.of(map, back)) {
                each.put("k" + count, count);
                each.remove("k" + count / 3);
            }

            assertThat(Portrait.of(back)).isEqualTo(Portrait.of(map));
        }
    }
}
