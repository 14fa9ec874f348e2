package io.tickbus.record.internal.rows;

import static io.tickbus.record.internal.rows.Trips.FIRST;
import static io.tickbus.record.internal.rows.Trips.LATEST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.badlogic.gdx.utils.Array;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.tickbus.record.Codecs;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What would not come back as it was is refused, with the path to the part at fault and the cure. */
// What games carry, and only reflection reads.
@SuppressWarnings({"ArrayRecordComponent", "UnusedVariable", "serial", "ClassCanBeStatic", "NullOptional"})
class ObjectsRefusedTest {
    static class Item {
        int id;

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
        int charges = 3;
    }

    record Chest(List<Item> items) {}

    record Everywhere(
            Item item,
            Item[] array,
            Set<Item> set,
            Map<Item, String> keys,
            Map<String, Item> values,
            Optional<Item> optional,
            AtomicReference<Item> reference,
            Array<Item> gdx) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Annotated(List<Item> items) {}

    record Loose(Object anything) {}

    record Doubling(int n) {
        Doubling {
            n *= 2;
        }
    }

    record Ranked(SortedSet<String> names) {}

    record Waiting(Queue<String> names) {}

    record Hoard(Set<Item> items) {}

    static final class Bag extends ArrayList<Item> {
        int gold;
    }

    static final class Link {
        List<Link> next = new ArrayList<>();
    }

    static final class Packed implements Serializable {
        transient int state;

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.writeInt(state);
        }
    }

    final class Inner {
        Object outer() {
            return ObjectsRefusedTest.this;
        }
    }

    enum Order implements Comparator<String> {
        BY_LENGTH;

        @Override
        public int compare(String one, String other) {
            return one.length() - other.length();
        }
    }

    static Stream<Arguments> wands() {
        Wand wand = new Wand();
        return Stream.of(
                arguments(new Chest(List.of(new Item(), wand)), "items[1]"),
                arguments(new Everywhere(wand, null, null, null, null, null, null, null), "item"),
                arguments(new Everywhere(null, new Wand[] {wand}, null, null, null, null, null, null), "array"),
                arguments(new Everywhere(null, null, Set.of(wand), null, null, null, null, null), "set[0]"),
                arguments(new Everywhere(null, null, null, Map.of(wand, ""), null, null, null, null), "keys[key 0]"),
                arguments(new Everywhere(null, null, null, null, Map.of("a", wand), null, null, null), "values[\"a\"]"),
                arguments(new Everywhere(null, null, null, null, null, Optional.of(wand), null, null), "optional"),
                arguments(new Everywhere(null, null, null, null, null, null, null, Array.with(wand)), "gdx"));
    }

    @ParameterizedTest
    @MethodSource("wands")
    void aSubclassIsRefusedUntilItIsListed(Object value, String path) throws CodecException {
        assertThatThrownBy(() -> LATEST.write(value))
                .isInstanceOf(CodecException.class)
                .hasMessageContainingAll("at " + path, "Wand", "subtypes(Item.class, Wand.class)");
        assertThatThrownBy(() -> FIRST.write(value)).isInstanceOf(CodecException.class);

        Trips.of(Codecs.builder().subtypes(Item.class, Wand.class)).comesBack(value);
    }

    static Stream<Arguments> unstorable() {
        Link cycle = new Link();
        cycle.next.add(cycle);
        Item changed = new Item();
        changed.id = 1;
        Set<Item> twins = new HashSet<>(List.of(new Item(), changed));
        changed.id = 0;
        AtomicReference<Item> reference = new AtomicReference<>(new Wand());
        return Stream.of(
                arguments(cycle, "at next[0]", "Codecs.Builder.as"),
                arguments(new Loose(new Item()), "at anything", "subtypes(Object.class, Item.class)"),
                arguments(new Loose((Runnable) () -> {}), "at anything", "transient"),
                arguments(new Loose(new Object()), "at anything", "Codecs.Builder.as"),
                arguments(new Loose(Thread.currentThread()), "at anything", "Codecs.Builder.as"),
                arguments(new ObjectsRefusedTest().new Inner(), "inner class", "static"),
                arguments(new Doubling(1), "at n", "constructor"),
                arguments(new Ranked(new TreeSet<>(Comparator.comparing(String::length))), "at names", "enum"),
                arguments(new Waiting(new PriorityQueue<>(Order.BY_LENGTH)), "at names", "subtypes"),
                arguments(new Waiting(new LinkedBlockingQueue<>(3)), "at names", "bound"),
                arguments(new Hoard(twins), "at items", "equal"),
                arguments(new Chest(new Bag()), "at items", "subtypes(List.class, Bag.class)"),
                arguments(new Packed(), "writeObject", "Codecs.Builder.as"),
                arguments(new Annotated(List.of(new Wand())), "at items[0]", "Wand"),
                arguments(new Everywhere(null, null, null, null, null, null, reference, null), "at reference", "Wand"),
                arguments(new IllegalStateException(), "IllegalStateException", "Codecs.Builder.as"));
    }

    @ParameterizedTest(name = "{1}: {2}")
    @MethodSource("unstorable")
    void aRefusalNamesThePartAndTheCure(Object value, String part, String cure) {
        assertThatThrownBy(() -> LATEST.write(value))
                .isInstanceOf(CodecException.class)
                .hasMessageStartingWith("it holds a ")
                .hasMessageContainingAll(part, cure);
    }

    @Test
    void aListedComparatorComesBack() throws CodecException {
        Trips listed = Trips.of(Codecs.builder().subtypes(Comparator.class, Order.class));

        Ranked back = listed.comesBack(new Ranked(new TreeSet<>(Order.BY_LENGTH)));

        assertThat(back.names.comparator()).isSameAs(Order.BY_LENGTH);
    }

    @Test
    void aListedSubclassThatJacksonWouldLoseIsStillRefused() {
        Trips listed = Trips.of(Codecs.builder().subtypes(Item.class, Wand.class));

        assertThatThrownBy(() -> listed.write(new Annotated(List.of(new Wand()))))
                .hasMessageContaining("annotations");
    }
}
