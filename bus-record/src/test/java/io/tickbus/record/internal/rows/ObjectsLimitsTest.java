package io.tickbus.record.internal.rows;

import static io.tickbus.record.internal.rows.Trips.LATEST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.utils.IntSet;
import com.badlogic.gdx.utils.LongMap;
import com.badlogic.gdx.utils.ObjectSet;
import io.tickbus.record.Codecs;
import io.tickbus.record.harness.Bytes;
import io.tickbus.record.harness.Jvm;
import io.tickbus.record.internal.rows.Nests.Cell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is at a limit can be read back, and what is past one is refused by writer and reader alike. */
@SuppressWarnings({"ArrayRecordComponent", "UnusedVariable"}) // what games carry, and only reflection reads
class ObjectsLimitsTest {
    private static final int TOKENS = 1 << 19;

    sealed interface Link {}

    record Next(Link next) implements Link {}

    record Fork(Fork left, Fork right) {}

    record Cells(List<Cell> cells) {}

    record CellSet(Set<Cell> cells) {}

    record Tables(List<LongMap<String>> tables) {}

    record Table(ObjectSet<Cell> set) {}

    static final class Wide {
        long a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z;
    }

    private static Link chain(int length) {
        Link link = null;
        for (int count = 0; count < length; count++) {
            link = new Next(link);
        }
        return link;
    }

    @Test
    void sixtyFourLevelsComeBackAndOneMoreIsRefused() throws CodecException {
        byte[] deepest = LATEST.write(chain(64), Link.class);
        byte[] deeper = new Bytes().raw(hex("a1646e657874")).raw(deepest).toArray();

        assertThat(LATEST.read(deepest, Link.class)).isEqualTo(chain(64));
        assertThatThrownBy(() -> LATEST.write(chain(65))).hasMessageContainingAll("at next.next", "limit of 64 levels");
        assertThatThrownBy(() -> LATEST.read(deeper, Next.class)).hasMessageContaining("limit of 64 levels");
    }

    @Test
    void aSharedPartCountsAtTheDepthOfEachOfItsPlaces() {
        Link deep = chain(62);
        List<Object> twice = List.of(deep, List.of(List.of(deep)));
        Trips trips = Trips.of(Codecs.builder().subtypes(Object.class, Link.class));

        assertThatThrownBy(() -> trips.write(twice, List.class)).hasMessageContaining("limit of 64 levels");
    }

    @Test
    void theLastTokenComesBackAndOneMoreIsRefused() throws CodecException {
        assertThat(LATEST.readAs(new int[TOKENS - 2], int[].class)).hasSize(TOKENS - 2);
        assertThatThrownBy(() -> LATEST.write(new int[TOKENS - 1])).hasMessageContaining("limit of 524288 tokens");
        assertThatThrownBy(() -> LATEST.read(array(TOKENS - 1, "00"), int[].class))
                .hasMessageContaining("limit of 524288 tokens");
    }

    @Test
    void keysThatAllCollideAreRefusedByWriterAndReader() throws CodecException {
        List<Cell> colliding =
                IntStream.range(0, 600).mapToObj(x -> new Cell(x, -31 * x)).toList();
        ObjectSet<Cell> table = new ObjectSet<>();
        colliding.forEach(table::add);

        assertThatThrownBy(() -> LATEST.write(new CellSet(new HashSet<>(colliding))))
                .hasMessageContaining("collide");
        assertThatThrownBy(() -> LATEST.write(new Table(table))).hasMessageContaining("collide");
        assertThatThrownBy(() -> LATEST.readAs(new Cells(colliding), CellSet.class))
                .hasMessageContaining("collide");
    }

    @ParameterizedTest
    @CsvSource({
        "d81c81d81d00, which has not been read",
        "0000, more follows",
        "a2617800617800, occurs twice",
        "d974628203f6, key with no value",
        "d9746281190100, unknown traits",
        "d974654100, odd number",
        "d9010081d81900, tag 256",
        "c24101, 64 bits",
        "c4820102, decimal",
        "1bffffffffffffffff, 64 bits",
        "f7, string of bytes",
        "d97463826178d97463826178a0, tag 29795"
    })
    void malformedBytesAreRefused(String bytes, String reason) {
        assertThatThrownBy(() -> LATEST.read(hex(bytes), Object.class))
                .isInstanceOf(CodecException.class)
                .hasMessageContainingAll("malformed", reason);
    }

    @ParameterizedTest
    @CsvSource({"01, 82 01 02", "02, 80", "03, 81 00", "03, 82 01 01"})
    void aTableOfLibGdxThatIsFullOrUnsoundIsRefused(String mask, String keys) {
        String items = keys.replace(" ", "");
        String set = "d97462" + Integer.toHexString(Integer.parseInt(items.substring(0, 2), 16) + 1) + "06"
                + items.substring(2);
        byte[] bytes = hex("a2646d61736b" + mask + "66406974656d73" + set);

        assertThatThrownBy(() -> LATEST.read(bytes, IntSet.class)).hasMessageMatching(".*(a sound|would be kept).*");
    }

    @Test
    @Tag("own-jvm")
    void whatIsFarPastALimitIsRefusedWithinASmallHeap() throws Exception {
        assertThat(Jvm.run(SmallHeap.class)).isEqualTo(new Jvm.Outcome(0, ""));
    }

    /** Runs in 64 MB. */
    static final class SmallHeap {
        public static void main(String[] arguments) throws CodecException {
            Fork fork = null;
            for (int level = 0; level < 60; level++) {
                fork = new Fork(fork, fork);
            }
            List<Object> cycle = new ArrayList<>();
            cycle.add(cycle);
            for (Trips trips : List.of(LATEST, Trips.FIRST)) {
                refused(trips, fork, Fork.class, "tokens");
                refused(trips, cycle, List.class, "holds itself");
                refused(trips, chain(100_000), Link.class, "levels");
                refused(trips, Collections.nCopies(Integer.MAX_VALUE, 1), List.class, "tokens");
                refused(trips, Collections.nCopies(100_000, "x".repeat(1 << 20)), List.class, "bytes");
                refused(trips, new byte[20 << 20], byte[].class, "bytes");
            }

            unreadable(hex("81".repeat(1 << 20)), Object.class, "levels");
            unreadable(hex("5a7fffffff00"), byte[].class, "end-of-input");
            unreadable(hex("9a7fffffff00"), List.class, "end-of-input");
            unreadable(array(4_000_000, "a0"), List.class, "tokens");
            unreadable(array(250_000, "a0"), Wide[].class, "fields and places");
            unreadable(array(4, "d8185a00030d459a00030d40" + "80".repeat(200_000)), List.class, "tokens");
            unreadable(laughs(), List.class, "tokens");
            String table = "a2646d61736b1a000fffff66406974656d73d974628107";
            unreadable(
                    new Bytes()
                            .raw(hex("a1667461626c6573"))
                            .raw(array(1_000, table))
                            .toArray(),
                    Tables.class,
                    "places");
            List<?> most = LATEST.read(array(TOKENS / 2 - 1, "d974628102"), List.class);
            assertThat(most).hasSize(TOKENS / 2 - 1);
        }

        /** Sixty lists, of which each holds the one before twice. */
        private static byte[] laughs() {
            Bytes bytes = new Bytes().raw(hex("983cd81c80"));
            for (int before = 0; before < 59; before++) {
                bytes.raw(0xd8, 28, 0x82, 0xd8, 29, 0x18, before, 0xd8, 29, 0x18, before);
            }
            return bytes.toArray();
        }

        private static void refused(Trips trips, Object value, Class<?> type, String limit) {
            assertThatThrownBy(() -> trips.write(value, type))
                    .isInstanceOf(CodecException.class)
                    .hasMessageContaining(limit);
        }

        private static void unreadable(byte[] bytes, Class<?> type, String limit) {
            assertThatThrownBy(() -> LATEST.read(bytes, type))
                    .isInstanceOf(CodecException.class)
                    .hasMessageContaining(limit);
        }
    }

    private static byte[] array(int count, String item) {
        return hex("9a%08x".formatted(count) + item.repeat(count));
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
