package io.tickbus.internal.route;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.Background;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** The table behaves as a map, also to a thread that reads while another changes it. */
class EntityTableTest {
    private final EntityTable table = new EntityTable();

    @Property(tries = 60, seed = "1")
    void holdsWhatAMapHolds(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 1_500) int size,
            @ForAll @IntRange(max = 50) int shift) {
        table.clear();
        Random random = new Random(seed);
        List<Subscriber> keys = IntStream.range(0, size)
                .<Subscriber>mapToObj(i -> new Stub(i % 3, (i / 3 - 2L) << shift, 0, i))
                .toList();
        Map<Subscriber, Roster> expected = new HashMap<>();

        for (int putsInTen : List.of(9, 5, 0, 5)) {
            for (int i = 0; i < 4 * size; i++) {
                Subscriber key = keys.get(random.nextInt(size));
                if (random.nextInt(10) < putsInTen) {
                    Roster roster = new Stub(key.topicIndex(), key.target, 0, i);
                    table.put(key, roster);
                    expected.put(key, roster);
                } else if (expected.remove(key) != null) {
                    table.put(key, null);
                }
            }
            assertThat(keys).allMatch(key -> table.find(key.topicIndex(), key.target) == expected.get(key));
        }
    }

    @Test
    void shrinksWhenItsEntitiesHaveGone() {
        List<Stub> keys =
                IntStream.range(0, 20_000).mapToObj(i -> new Stub(1, i, 0, i)).toList();

        keys.forEach(key -> table.put(key, key));
        assertThat(table.entries().length >= EntityTable.LARGE).isTrue();
        keys.forEach(key -> table.put(key, null));

        assertThat(table.entries().length >= EntityTable.LARGE).isFalse();
    }

    @Test
    void steadyPopulationKeepsItsTableHoweverItChurns() {
        Random random = new Random(3);
        Stub[] living = new Stub[3_000];
        for (int id = 0; id < living.length; id++) {
            living[id] = new Stub(id % 3, id, 0, id);
            table.put(living[id], living[id]);
        }
        Object entries = table.entries();

        for (int id = living.length; id < 300_000; id++) {
            int dying = random.nextInt(living.length);
            table.put(living[dying], null);
            living[dying] = new Stub(id % 3, id, 0, id);
            table.put(living[dying], living[dying]);
        }

        assertThat(table.entries() == entries).as("the same table").isTrue();
    }

    @Test
    void readerAlwaysFindsAnEntryThatStaysWhileOthersComeAndGo() throws Exception {
        List<Stub> staying =
                IntStream.range(0, 5).mapToObj(i -> new Stub(1, -1 - i, 0, i)).toList();
        staying.forEach(key -> table.put(key, key));
        Background<Boolean> writer = Background.run(() -> {
            Random random = new Random(2);
            for (int round = 0; round < 3_000; round++) {
                List<Stub> passing = random.longs(random.nextInt(100), 0, Long.MAX_VALUE)
                        .mapToObj(id -> new Stub(1, id, 0, 0))
                        .toList();
                passing.forEach(key -> table.put(key, key));
                passing.forEach(key -> table.put(key, null));
            }
        });

        do {
            assertThat(staying).allMatch(key -> table.find(1, key.target) == key);
            assertThat(table.find(2, -1)).isNull();
        } while (!writer.task().isDone());
        writer.join();
    }
}
