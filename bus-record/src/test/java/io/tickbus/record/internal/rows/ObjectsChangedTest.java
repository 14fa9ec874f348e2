package io.tickbus.record.internal.rows;

import static io.tickbus.record.internal.rows.Trips.LATEST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.OrderedSet;
import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An object is written as one class and read as another, as it is when the game has changed. */
@SuppressWarnings({"ArrayRecordComponent", "NonApiType", "SameNameButDifferent"}) // two versions of what games carry
class ObjectsChangedTest {
    interface Old {
        enum Perk {
            FAST,
            GONE,
            TALL
        }

        record Perks(
                Set<Perk> set,
                EnumSet<Perk> enums,
                SortedSet<Perk> sorted,
                EnumMap<Perk, Integer> keys,
                Map<String, Perk> values,
                List<Perk> slots,
                ArrayDeque<Perk> queue,
                Optional<Perk> best,
                ObjectMap<Perk, Integer> table) {}

        record Fixed(List<Perk> list) {}

        record Gdx(OrderedSet<Perk> ordered, Deque<Perk> queue) {}

        record Cell(int x, int y) {}

        record Unit(List<Cell> path) {}

        @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
        @JsonSubTypes(@JsonSubTypes.Type(value = Circle.class, name = "circle"))
        interface Shape {}

        record Circle(int radius) implements Shape {}

        record Drawn(Shape shape) {}
    }

    enum Perk {
        FAST,
        TALL
    }

    record Perks(
            Set<Perk> set,
            EnumSet<Perk> enums,
            SortedSet<Perk> sorted,
            EnumMap<Perk, Integer> keys,
            Map<String, Perk> values,
            List<Perk> slots,
            ArrayDeque<Perk> queue,
            Optional<Perk> best,
            ObjectMap<Perk, Integer> table) {}

    record Fixed(List<Perk> list) {
        Fixed {
            list = List.copyOf(list);
        }
    }

    record Gdx(OrderedSet<Perk> ordered, Deque<Perk> queue) {}

    record Vec(int u, int v) {}

    record Unit(List<Vec> path) {}

    static final class Point {
        int u;
    }

    record Renamed(@JsonAlias("x") int column) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
    @JsonSubTypes(@JsonSubTypes.Type(value = Circle.class, name = "circle"))
    interface Shape {}

    record Circle(byte radius) implements Shape {}

    record Drawn(Shape shape) {}

    record OfByte(byte n) {}

    record OfShort(Short n) {}

    record OfInt(int n) {}

    record OfInteger(Integer n) {}

    record OfLong(long n) {}

    record OfFloat(float n) {}

    record OfDouble(double n) {}

    record OfString(String n) {}

    record OfPerk(Perk n) {}

    record OfInts(int[] n) {}

    record OfBytes(byte[] n) {}

    record OfList(List<Integer> n) {}

    record OfSet(Set<Integer> n) {}

    record IntKeys(Map<Integer, String> n) {}

    record ByteKeys(Map<Byte, String> n) {}

    static Stream<Arguments> misfits() {
        return Stream.of(1, 2)
                .flatMap(version -> Stream.of(
                        arguments(version, new OfInt(200), OfByte.class, "at n: 200 does not fit"),
                        arguments(version, new OfInt(40_000), OfShort.class, "at n: 40000 does not fit"),
                        arguments(version, new OfLong(1L << 40), OfInt.class, "at n: 1099511627776 does not fit"),
                        arguments(version, new OfDouble(0.1), OfFloat.class, "at n: 0.1 does not fit"),
                        arguments(version, new OfInteger(null), OfInt.class, "at n: null does not fit"),
                        arguments(version, new OfInts(new int[] {1, 200}), OfBytes.class, "at n[1]: 200 does not fit"),
                        arguments(version, new IntKeys(Map.of(200, "")), ByteKeys.class, "200 does not fit"),
                        arguments(version, new Old.Drawn(new Old.Circle(200)), Drawn.class, "at shape.radius: 200"),
                        arguments(version, new Old.Cell(1, 2), Point.class, "none of its fields (x, y)"),
                        arguments(version, new Old.Unit(List.of(new Old.Cell(1, 2))), Unit.class, "at path[0]: none")));
    }

    @ParameterizedTest
    @MethodSource("misfits")
    void whatNoLongerFitsIsAnErrorWithItsPath(int version, Object old, Class<?> now, String error) throws IOException {
        Trips trips = version == 1 ? Trips.FIRST : LATEST;
        byte[] bytes = trips.write(old);

        assertThatThrownBy(() -> trips.read(bytes, now))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(error);
    }

    @Test
    void aValueIsNotTakenForOneOfAnotherKind() {
        assertThatThrownBy(() -> LATEST.readAs(new OfString("x"), OfPerk.class)).hasMessageContaining("at n");
        assertThatThrownBy(() -> LATEST.readAs(new OfPerk(Perk.FAST), OfString.class))
                .hasMessageContaining("at n");
        assertThatThrownBy(() -> LATEST.readAs(new OfList(List.of(1, 1)), OfSet.class))
                .hasMessageContainingAll("at n", "equal");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void whatFitsIsRead(int version) throws IOException {
        Trips trips = version == 1 ? Trips.FIRST : LATEST;

        assertThat(trips.readAs(new OfInt(-100), OfByte.class).n).isEqualTo((byte) -100);
        assertThat(trips.readAs(new OfInt(7), OfLong.class).n).isEqualTo(7);
        assertThat(trips.readAs(new OfDouble(0.5), OfFloat.class).n).isEqualTo(0.5f);
        assertThat(trips.readAs(new OfFloat(0.1f), OfDouble.class).n).isEqualTo((double) 0.1f);
        assertThat(trips.readAs(new OfInts(new int[] {2, 1}), OfSet.class).n).containsExactly(2, 1);
        assertThat(trips.readAs(new Old.Cell(4, 5), Renamed.class).column).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aRemovedConstantIsDroppedWhereNullCannotBeAndLoggedOnce(int version) throws Exception {
        Trips trips = Trips.of(version, Trips.NONE);
        List<Old.Perk> all = List.of(Old.Perk.values());
        ObjectMap<Old.Perk, Integer> table = new ObjectMap<>();
        all.forEach(perk -> table.put(perk, (int) perk.name().charAt(0)));
        byte[] bytes = trips.write(new Old.Perks(
                Set.of(Old.Perk.GONE, Old.Perk.TALL),
                EnumSet.allOf(Old.Perk.class),
                new TreeSet<>(all),
                new EnumMap<>(Map.of(Old.Perk.GONE, 1, Old.Perk.FAST, 2)),
                new HashMap<>(Map.of("a", Old.Perk.GONE)),
                new ArrayList<>(all),
                version == 1 ? null : new ArrayDeque<>(all),
                Optional.of(Old.Perk.GONE),
                table));
        byte[] fixed = trips.write(new Old.Fixed(all));

        List<String> warnings = Trips.warningsOf(() -> {
            Perks perks = trips.read(bytes, Perks.class);
            assertThat(perks.set).containsExactly(Perk.TALL);
            assertThat(perks.enums).containsExactly(Perk.FAST, Perk.TALL);
            assertThat(perks.sorted).containsExactly(Perk.FAST, Perk.TALL);
            assertThat(perks.keys).isEqualTo(Map.of(Perk.FAST, 2));
            assertThat(perks.values).containsEntry("a", null);
            assertThat(perks.slots).isEqualTo(Arrays.asList(Perk.FAST, null, Perk.TALL));
            assertThat(String.valueOf(perks.queue)).isEqualTo(version == 1 ? "null" : "[FAST, TALL]");
            assertThat(perks.best).isEmpty();
            assertThat(List.of(perks.table.size, perks.table.get(Perk.FAST), perks.table.get(Perk.TALL)))
                    .containsExactly(2, (int) 'F', (int) 'T');
            return assertThat(trips.read(fixed, Fixed.class).list).containsExactly(Perk.FAST, Perk.TALL);
        });

        assertThat(warnings).singleElement().asString().contains("WARNING", "Perk", "\"GONE\"");
    }

    @Test
    void anOrderedSetOfLibGdxDropsARemovedConstant() throws Exception {
        OrderedSet<Old.Perk> ordered = OrderedSet.with(Old.Perk.TALL, Old.Perk.GONE, Old.Perk.FAST);
        Trips trips = Trips.of(2, Trips.NONE);

        Trips.warningsOf(() -> {
            Gdx back = trips.readAs(new Old.Gdx(ordered, new ArrayDeque<>(List.of(Old.Perk.GONE))), Gdx.class);
            assertThat(back.queue).isEmpty();
            return assertThat(Portrait.of(back.ordered)).isEqualTo(Portrait.of(OrderedSet.with(Perk.TALL, Perk.FAST)));
        });
    }
}
