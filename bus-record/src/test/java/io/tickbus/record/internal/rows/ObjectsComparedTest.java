package io.tickbus.record.internal.rows;

import static io.tickbus.record.internal.rows.Trips.LATEST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.badlogic.gdx.utils.IntArray;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.tickbus.record.harness.Topics.Element;
import io.tickbus.record.internal.rows.Nests.Cell;
import io.tickbus.record.internal.rows.Nests.Item;
import io.tickbus.record.internal.rows.Nests.Nest;
import io.tickbus.record.internal.rows.Nests.Wand;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a replay and the command see stored objects. */
@SuppressWarnings({"ArrayRecordComponent", "UnusedVariable"}) // what games carry, and only reflection reads
class ObjectsComparedTest {
    private static final Trips TRIPS = Trips.of(2, Nests.CODECS);
    private static final AtomicInteger READS = new AtomicInteger();

    record Tags(Set<String> tags) {}

    record Items(List<Item> items) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Annotated(List<String> list, Set<String> set) {}

    record Grown(int x, int y, String added) {}

    record Shown(UUID id, byte[] bytes, Map<Element, Optional<Nest>> byName, Map<Cell, Set<String>> byCell) {}

    record Raw(UUID id, byte[] bytes) {}

    /** It is equal only to itself, and counts how often it is asked. */
    static final class Mote {
        int id;

        Mote(int id) {
            this.id = id;
        }

        Mote() {}

        @Override
        public int hashCode() {
            return System.identityHashCode(this);
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(Object other) {
            READS.incrementAndGet();
            return this == other;
        }
    }

    record Dust(Set<Mote> motes) {}

    private static Set<String> inOrder(String... tags) {
        return new LinkedHashSet<>(List.of(tags));
    }

    /** The two collide, so their order is that in which they came. */
    private static Set<String> hashed(String... tags) {
        return new HashSet<>(List.of(tags));
    }

    static Stream<Arguments> pairs() {
        IntArray popped = IntArray.with(1, 2);
        popped.pop();
        return Stream.of(
                arguments(new Tags(inOrder("a", "b")), new Tags(inOrder("b", "a")), false),
                arguments(new Tags(hashed("Aa", "BB")), new Tags(hashed("BB", "Aa")), true),
                arguments(new Tags(hashed("Aa", "BB")), new Tags(inOrder("BB", "Aa")), true),
                arguments(new Tags(hashed("Aa", "BB")), new Tags(hashed("Aa", "C#")), false),
                arguments(new Items(List.of(new Item(1, null))), new Items(List.of(new Wand(1, null, null))), false),
                arguments(new Item(1, null), new Item(1, new Cell(0, 0)), false),
                arguments(new double[] {0.0}, new double[] {-0.0}, false),
                arguments(new BigDecimal("1.0"), new BigDecimal("1.00"), false),
                arguments(popped, IntArray.with(1), true));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void classesValuesAndOrderCountButNotAnAccidentOfHashing(Object one, Object other, boolean same)
            throws CodecException {
        byte[] bytes = TRIPS.write(one);

        assertThat(TRIPS.matches(one, bytes, one.getClass())).isTrue();
        assertThat(TRIPS.matches(other, bytes, one.getClass())).isEqualTo(same);
        assertThat(StoredValues.same(2, bytes, 2, TRIPS.write(other))).isEqualTo(same);
    }

    @Test
    void whatJacksonWroteIsComparedByTheSameRule() throws CodecException {
        byte[] bytes = LATEST.write(new Annotated(List.of("a", "b"), hashed("Aa", "BB")));

        assertThat(LATEST.matches(new Annotated(List.of("a", "b"), hashed("BB", "Aa")), bytes, Annotated.class))
                .isTrue();
        assertThat(LATEST.matches(new Annotated(List.of("b", "a"), hashed("Aa", "BB")), bytes, Annotated.class))
                .isFalse();
    }

    @Test
    void aReplayDoesNotCompareANewFieldAndDiffTakesItForZero() throws CodecException {
        byte[] old = LATEST.write(new Cell(1, 2));

        assertThat(LATEST.matches(new Grown(1, 2, "new"), old, Grown.class)).isTrue();
        assertThat(LATEST.matches(new Grown(1, 3, null), old, Grown.class)).isFalse();
        assertThat(StoredValues.same(2, old, 2, LATEST.write(new Grown(1, 2, null))))
                .isTrue();
        assertThat(StoredValues.same(2, old, 2, LATEST.write(new Grown(1, 2, "new"))))
                .isFalse();
        assertThat(StoredValues.same(2, old, 1, Trips.FIRST.write(new Cell(1, 2))))
                .isTrue();
        assertThat(StoredValues.same(2, old, 1, Trips.FIRST.write(new Cell(1, 3))))
                .isFalse();
    }

    @Test
    void theHashSeesTheOrderOfAList() throws CodecException {
        assertThat(LATEST.objects().hash(List.of(1, 2), List.class, "it"))
                .isNotEqualTo(LATEST.objects().hash(List.of(2, 1), List.class, "it"));
    }

    @Test
    void randomNestsThatDifferDoNotMatch() throws CodecException {
        for (int seed = 0; seed < 200; seed++) {
            Nest one = Nests.of(seed);
            Nest other = Nests.of(seed + 1);

            assertThat(TRIPS.matches(other, TRIPS.write(one, Nest.class), Nest.class))
                    .as("seed %d", seed)
                    .isEqualTo(Portrait.of(one).equals(Portrait.of(other)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aSetOfObjectsWithNoEqualsIsNotComparedPairByPair(int version) throws CodecException {
        Trips trips = version == 1 ? Trips.FIRST : LATEST;
        READS.set(0);

        assertThat(trips.matches(dust(), trips.write(dust()), Dust.class)).isTrue();

        assertThat(READS).hasValueLessThan(4_000);
    }

    private static Dust dust() {
        return new Dust(IntStream.range(0, 4_000).mapToObj(Mote::new).collect(Collectors.toSet()));
    }

    @Test
    void anObjectIsPrintedWithoutItsClasses() throws CodecException {
        Shown shown = new Shown(
                new UUID(1, 2),
                new byte[] {1, 2},
                Map.of(Element.AIR, Optional.of(new Cell(1, 2))),
                Map.of(new Cell(3, 4), Set.of("a")));

        assertThat(StoredValues.toJson(2, LATEST.write(shown)).replace('"', '\''))
                .isEqualTo("{'id':'00000000-0000-0001-0000-000000000002','bytes':'AQI=',"
                        + "'byName':{'AIR':{'@type':'Cell','x':1,'y':2}},'byCell':[[{'x':3,'y':4},['a']]]}");
        assertThat(StoredValues.toJson(1, Trips.FIRST.write(new Raw(shown.id, shown.bytes))))
                .isEqualTo("{\"id\":\"AAAAAAAAAAEAAAAAAAAAAg==\",\"bytes\":\"AQI=\"}");
    }

    sealed interface Loot {}

    record Gem(Element element) implements Loot {}

    record Chest(Set<String> tags, Loot top, Loot again) {}

    /** The example of docs/format-values.md. */
    @Test
    void theBytesAreThoseOfTheFormat() throws CodecException {
        Gem gem = new Gem(Element.AIR);

        assertThat(HexFormat.of().formatHex(LATEST.write(new Chest(inOrder("a"), gem, gem))))
                .isEqualTo("a3" + "6474616773" + "d9746282026161"
                        + "63746f70" + "d97463826347656d" + "d81ca167656c656d656e74" + "d82763414952"
                        + "65616761696e" + "d97463826347656d" + "d81d00");
    }
}
