package io.tickbus.internal.ring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** A payload copies only what its header says was set, and still behaves as an array of words and one of objects. */
class PayloadTest {
    private static final int WORDS = Payload.BYTES / Integer.BYTES;

    @Property(tries = 200, seed = "1")
    void keepsItsContentsAndNothingOfAnEarlierMessageThroughCopiesAndARing(@ForAll long seed) {
        Random random = new Random(seed);
        Payload draft = new Payload();
        Payload copy = new Payload();
        Payload taken = new Payload();
        Ring ring = new Ring(2);
        ring.startAfter(-1);

        for (int sequence = 0; sequence < 20; sequence++) {
            draft.clear();
            draft.reset(Header.of(1), 42);
            List<Object> expected = fill(draft, random);
            String peer = random.nextBoolean() ? null : "peer " + sequence;
            if (peer != null) {
                draft.putPeer(peer);
            }
            copy.copyFrom(draft);
            assertThat(ring.tryPublish(copy)).isTrue();
            ring.read(sequence, taken);
            ring.openGateTo(sequence);

            assertThat(Stream.of(draft, copy, taken).map(PayloadTest::contentsOf))
                    .containsOnly(expected);
            assertThat(taken.peer()).isEqualTo(peer);
            assertThat(taken.hasContentsOf(draft)).isTrue();
            assertThat(taken.hashOfContents()).isEqualTo(draft.hashOfContents());
        }
    }

    private static List<Object> fill(Payload draft, Random random) {
        Object[] contents = new Object[WORDS + Payload.OBJECTS];
        Arrays.fill(contents, 0, WORDS, 0);
        for (int sets = random.nextInt(4); sets > 0; sets--) {
            int at = random.nextInt(contents.length);
            long value = random.nextLong();
            if (at >= WORDS) {
                contents[at] = "object " + value;
                draft.putObject(at - WORDS, contents[at]);
            } else if (at % 2 == 0 && random.nextBoolean()) {
                contents[at] = (int) value;
                contents[at + 1] = (int) (value >> Integer.SIZE);
                draft.putLong(at * Integer.BYTES, value);
                assertThat(draft.longAt(at * Integer.BYTES)).isEqualTo(value);
            } else {
                contents[at] = (int) value;
                draft.putInt(at * Integer.BYTES, (int) value);
            }
        }
        return Arrays.asList(contents);
    }

    private static List<Object> contentsOf(Payload payload) {
        return IntStream.range(0, WORDS + Payload.OBJECTS)
                .mapToObj(at -> at < WORDS ? (Object) payload.intAt(at * Integer.BYTES) : payload.object(at - WORDS))
                .toList();
    }

    @Test
    void eachBooleanIsSetAndClearedAlone() {
        for (int offset = 0; offset < Payload.BYTES; offset++) {
            Payload payload = new Payload();
            payload.putBoolean(offset, true);
            assertThat(IntStream.range(0, Payload.BYTES).filter(payload::booleanAt))
                    .containsExactly(offset);

            IntStream.range(0, Payload.BYTES).forEach(each -> payload.putBoolean(each, true));
            payload.putBoolean(offset, false);
            assertThat(IntStream.range(0, Payload.BYTES).filter(each -> !payload.booleanAt(each)))
                    .containsExactly(offset);
        }
    }
}
