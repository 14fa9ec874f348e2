package io.tickbus.record.internal.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.OrderedMap;
import io.tickbus.record.harness.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * An old game saves random nests in another JVM, and a new one loads them. Each old class says what the manual's table
 * of changes makes of it: an object of the new game, or an error at a path.
 */
@Tag("own-jvm")
// Two versions of what games carry, which only reflection reads.
@SuppressWarnings({"ArrayRecordComponent", "UnusedVariable", "SameNameButDifferent"})
class ObjectsEvolvedTest {
    private static final int NESTS = Integer.getInteger("tickbus.test.nests", 300);

    interface New {
        sealed interface Nest {}

        enum Perk implements Nest {
            TALL,
            ADDED,
            FAST
        }

        record Stats(String added, long wider, byte narrower, float single) implements Nest {}

        record Vec(int u, int v) {}

        record Place(Vec at) implements Nest {}

        record Lists(Nest[] slots, Deque<Nest> queue, Array<Nest> gdx) implements Nest {}

        record Tables(Set<Perk> set, Map<Perk, Nest> map, OrderedMap<Perk, Nest> gdx) implements Nest {}

        final class Holder implements Nest {
            int added = 7;
            Nest held;
        }
    }

    private static final class Misfit extends RuntimeException {
        private static final long serialVersionUID = 1;

        Misfit(String path) {
            super(path);
        }
    }

    sealed interface Nest {
        /** Returns null for a constant that was removed. */
        New.Nest evolve(String path);
    }

    enum Perk implements Nest {
        FAST,
        GONE,
        TALL;

        @Override
        public New.Perk evolve(String path) {
            return this == GONE ? null : New.Perk.valueOf(name());
        }
    }

    record Stats(double single, int narrower, int wider, List<Nest> removed) implements Nest {
        @Override
        public New.Nest evolve(String path) {
            if (narrower < Byte.MIN_VALUE || narrower > Byte.MAX_VALUE) {
                throw new Misfit(path + ".narrower");
            } else if ((float) single != single) {
                throw new Misfit(path + ".single");
            }
            return new New.Stats(null, wider, (byte) narrower, (float) single);
        }
    }

    record Cell(int x, int y) {}

    record Place(Cell at) implements Nest {
        @Override
        public New.Nest evolve(String path) {
            if (at != null) {
                throw new Misfit(path + ".at");
            }
            return new New.Place(null);
        }
    }

    record Dropped() implements Nest {
        @Override
        public New.Nest evolve(String path) {
            throw new Misfit(path);
        }
    }

    record Lists(List<Nest> slots, Deque<Nest> queue, Array<Nest> gdx) implements Nest {
        @Override
        public New.Nest evolve(String path) {
            New.Lists now = new New.Lists(
                    all(slots, path + ".slots").toArray(New.Nest[]::new), new ArrayDeque<>(), new Array<>());
            all(queue, path + ".queue").stream().filter(Objects::nonNull).forEach(now.queue::add);
            all(gdx, path + ".gdx").forEach(now.gdx::add);
            return now;
        }

        private static List<New.Nest> all(Iterable<Nest> items, String path) {
            List<New.Nest> now = new ArrayList<>();
            items.forEach(item -> now.add(item.evolve(path + "[" + now.size() + "]")));
            return now;
        }
    }

    /** The values in libGDX's table are constants, since which of two errors comes first there rests on hashes. */
    record Tables(Set<Perk> set, Map<Perk, Nest> map, OrderedMap<Perk, Nest> gdx) implements Nest {
        @Override
        public New.Nest evolve(String path) {
            New.Tables now = new New.Tables(new LinkedHashSet<>(), new LinkedHashMap<>(), new OrderedMap<>());
            kept(set).forEach(key -> now.set.add(key.evolve("")));
            kept(map.keySet())
                    .forEach(key -> now.map.put(key.evolve(""), map.get(key).evolve(path + ".map[" + key + "]")));
            kept(gdx.orderedKeys())
                    .forEach(key -> now.gdx.put(key.evolve(""), gdx.get(key).evolve("")));
            return now;
        }

        private static List<Perk> kept(Iterable<Perk> keys) {
            List<Perk> kept = new ArrayList<>();
            keys.forEach(kept::add);
            kept.remove(Perk.GONE);
            return kept;
        }
    }

    record Holder(Nest held) implements Nest {
        @Override
        public New.Nest evolve(String path) {
            New.Holder now = new New.Holder();
            now.held = held.evolve(path + ".held");
            return now;
        }
    }

    private static Nest nest(Random random, int depth) {
        Supplier<Nest> inner = () -> nest(random, depth - 1);
        Supplier<Perk> perk = () -> Perk.values()[random.nextInt(3)];
        boolean misfit = random.nextInt(12) == 0;
        return switch (random.nextInt(depth == 0 ? 3 : 8)) {
            case 0 -> misfit ? new Dropped() : perk.get();
            case 1 ->
                new Stats(
                        misfit ? 0.1 : random.nextFloat(),
                        random.nextInt(-135, 135),
                        random.nextInt(),
                        List.of(new Dropped()));
            case 2 -> new Place(misfit ? new Cell(1, 2) : null);
            case 3 -> new Holder(inner.get());
            case 4, 5 -> {
                Lists lists = new Lists(some(random, inner), new ArrayDeque<>(some(random, inner)), new Array<>());
                some(random, inner).forEach(lists.gdx::add);
                yield lists;
            }
            default -> {
                Tables tables =
                        new Tables(new LinkedHashSet<>(some(random, perk)), new LinkedHashMap<>(), new OrderedMap<>());
                some(random, perk).forEach(key -> tables.map.put(key, inner.get()));
                some(random, perk).forEach(key -> tables.gdx.put(key, perk.get()));
                yield tables;
            }
        };
    }

    private static <T> List<T> some(Random random, Supplier<T> each) {
        return Stream.generate(each).limit(random.nextInt(4)).toList();
    }

    private static Holder nestOf(int seed) {
        return new Holder(nest(new Random(seed * 0x9E3779B97F4A7C15L), 3));
    }

    static final class OldGame {
        public static void main(String[] arguments) throws IOException {
            for (int seed = 0; seed < Integer.parseInt(arguments[1]); seed++) {
                Files.write(Path.of(arguments[0], "" + seed), Trips.LATEST.write(nestOf(seed)));
            }
        }
    }

    @Test
    void eachNestIsReadAsTheManualSaysOrRefusedAtItsFirstMisfit(@TempDir Path folder) throws Exception {
        assertThat(Jvm.run(OldGame.class, folder, NESTS)).isEqualTo(new Jvm.Outcome(0, ""));
        Trips trips = Trips.of(2, Trips.NONE);
        List<Integer> refused = new ArrayList<>();

        List<String> warnings = Trips.warningsOf(() -> {
            for (int seed = 0; seed < NESTS; seed++) {
                byte[] bytes = Files.readAllBytes(folder.resolve("" + seed));
                try {
                    String expected = Portrait.of(nestOf(seed).evolve(""));
                    assertThat(Portrait.of(trips.read(bytes, New.Holder.class)))
                            .as("seed %d", seed)
                            .isEqualTo(expected);
                } catch (Misfit misfit) {
                    refused.add(seed);
                    assertThatThrownBy(() -> trips.read(bytes, New.Holder.class), "seed %d", seed)
                            .isInstanceOf(IOException.class)
                            .hasMessageContaining(": at " + misfit.getMessage().substring(1) + ": ");
                }
            }
            return null;
        });

        assertThat(refused.size()).isBetween(NESTS / 10, NESTS * 6 / 10);
        assertThat(warnings).hasSize(1);
    }
}
