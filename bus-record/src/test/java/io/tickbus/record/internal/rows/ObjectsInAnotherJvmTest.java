package io.tickbus.record.internal.rows;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.utils.IdentityMap;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.ObjectSet;
import io.tickbus.record.harness.Jvm;
import io.tickbus.record.internal.rows.Nests.Nest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Month;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Another JVM saves, and this one loads: its identity hashes differ, and so does the salt of {@code Set.of}. */
@Tag("own-jvm")
class ObjectsInAnotherJvmTest {
    private static final int NESTS = Integer.getInteger("tickbus.test.nests", 300);
    private static final Trips TRIPS = Trips.of(2, Nests.CODECS);

    @TempDir
    static Path folder;

    record Tables(
            ObjectMap<Month, Integer> map,
            ObjectSet<Month> set,
            ObjectIntMap<Month> counts,
            IdentityMap<Month, Integer> identities) {
        static Tables full() {
            Tables tables = new Tables(new ObjectMap<>(), new ObjectSet<>(), new ObjectIntMap<>(), new IdentityMap<>());
            for (Month month : Month.values()) {
                tables.map.put(month, month.getValue());
                tables.set.add(month);
                tables.counts.put(month, month.getValue());
                tables.identities.put(month, month.getValue());
            }
            return tables;
        }
    }

    static final class Saver {
        public static void main(String[] arguments) throws IOException {
            Path folder = Path.of(arguments[0]);
            Files.write(folder.resolve("tables1"), Trips.FIRST.write(Tables.full()));
            Files.write(folder.resolve("tables2"), TRIPS.write(Tables.full()));
            for (int seed = 0; seed < Integer.parseInt(arguments[1]); seed++) {
                Nest nest = Nests.of(seed);
                Files.write(folder.resolve(seed + ".bytes"), TRIPS.write(nest, Nest.class));
                Files.writeString(folder.resolve(seed + ".portrait"), Portrait.of(nest));
                Files.writeString(
                        folder.resolve(seed + ".hash"), "" + TRIPS.objects().hash(nest, Nest.class, "it"));
            }
        }
    }

    @BeforeAll
    static void save() throws Exception {
        assertThat(Jvm.run(Saver.class, folder, NESTS)).isEqualTo(new Jvm.Outcome(0, ""));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void tablesOfLibGdxFindTheirEnumKeys(int version) throws IOException {
        byte[] bytes = Files.readAllBytes(folder.resolve("tables" + version));

        Tables back = (version == 1 ? Trips.FIRST : TRIPS).read(bytes, Tables.class);

        assertThat(Portrait.of(back)).isEqualTo(Portrait.of(Tables.full()));
    }

    /** Each is posted again as it was read, as a replay does with an input, and must be what was recorded. */
    @Test
    void aNestThatWasReadMatchesItsBytesAndItsHash() throws IOException {
        for (int seed = 0; seed < NESTS; seed++) {
            byte[] bytes = Files.readAllBytes(folder.resolve(seed + ".bytes"));
            Nest back = TRIPS.read(bytes, Nest.class);

            assertThat(TRIPS.matches(back, bytes, Nest.class))
                    .as("seed %d", seed)
                    .isTrue();
            assertThat("" + TRIPS.objects().hash(back, Nest.class, "it"))
                    .as("seed %d", seed)
                    .isEqualTo(Files.readString(folder.resolve(seed + ".hash")));
        }
    }

    @Test
    void randomNestsComeBackAsTheyWere() throws IOException {
        for (int seed = 0; seed < NESTS; seed++) {
            Nest back = TRIPS.read(Files.readAllBytes(folder.resolve(seed + ".bytes")), Nest.class);

            assertThat(Portrait.of(back))
                    .as("seed %d", seed)
                    .isEqualTo(Files.readString(folder.resolve(seed + ".portrait")));
        }
    }
}
