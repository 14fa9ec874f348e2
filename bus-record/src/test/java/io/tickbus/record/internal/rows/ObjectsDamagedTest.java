package io.tickbus.record.internal.rows;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.record.internal.rows.Nests.Nest;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ObjectsDamagedTest {
    @Test
    void damagedNestsAreRefusedOrSound() throws Exception {
        Trips trips = Trips.of(2, Nests.CODECS);
        Random random = new Random(22);
        int[] outcomes = new int[2];

        Trips.warningsOf(() -> {
            for (int seed = 0; seed < 150; seed++) {
                byte[] whole = trips.write(Nests.of(seed), Nest.class);
                for (int round = 0; round < 20; round++) {
                    byte[] damaged = whole.clone();
                    damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
                    outcomes[ValueFuzz.isRead(damaged) ? 1 : 0]++;
                }
            }
            return null;
        });

        assertThat(outcomes[0]).as("refused").isGreaterThan(300);
        assertThat(outcomes[1]).as("read").isGreaterThan(300);
    }
}
