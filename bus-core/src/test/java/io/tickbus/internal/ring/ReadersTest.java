package io.tickbus.internal.ring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ReadersTest {
    @Property(tries = 100, seed = "1")
    void findsTheSlowestHoweverReadersComeMoveAndGo(@ForAll long seed, @ForAll @IntRange(min = 1, max = 40) int most) {
        Random random = new Random(seed);
        Readers readers = new Readers();
        List<Reader> open = new ArrayList<>();

        for (int step = 0; step < 500; step++) {
            int choice = random.nextInt(10);
            if (open.isEmpty() || (choice < 2 && open.size() < most)) {
                Reader reader = new Reader("reader " + step);
                reader.startAfter(random.nextInt(step + 1), new Ring(1));
                open.add(reader);
                readers.add(reader);
            } else if (choice == 2) {
                readers.remove(open.remove(random.nextInt(open.size())));
            } else {
                open.stream()
                        .filter(reader -> random.nextBoolean())
                        .forEach(reader ->
                                reader.passRelease(reader.positionAcquire() + random.nextInt(5), Header.EMPTY));
            }

            assertThat(readers.slowest())
                    .isEqualTo(open.stream()
                            .mapToLong(Reader::positionAcquire)
                            .min()
                            .orElse(Long.MAX_VALUE));
            assertThat(readers.all()).containsExactlyElementsOf(open);
        }
    }
}
