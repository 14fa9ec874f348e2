package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.OwnJvm;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag(OwnJvm.TAG)
class LongPlayTest {
    @Test
    void heapOfASteadyGameStaysFlat() throws Exception {
        assertThat(OwnJvm.run(Brief.class, "-XX:TieredStopAtLevel=1").lines()).containsExactly("flat");
    }

    static final class Brief {
        private Brief() {}

        /** The heap goes up and down by some 600 KB, so a leak of under 300 bytes a frame takes the hour to show. */
        public static void main(String[] args) throws InterruptedException {
            LongPlay.Result result = LongPlay.play(12_000, 1_000);
            System.out.println(result.heapSlope() < 1_000_000 ? "flat" : result);
        }
    }
}
