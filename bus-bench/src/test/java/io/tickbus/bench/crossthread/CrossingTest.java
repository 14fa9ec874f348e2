package io.tickbus.bench.crossthread;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class CrossingTest {
    @Test
    @Timeout(60)
    void failsWhenTheCountIsRightAndTheContentWrong() throws InterruptedException {
        Crossing crossing = new Handoff();
        crossing.connect("naive", List.of(new Receiver()), 100);
        crossing.link.post(0, 99);
        crossing.link.post(0, 1);
        crossing.bursts++;
        crossing.awaitDelivery();

        assertThatIllegalStateException().isThrownBy(crossing::verify).withMessageContaining("checksum");
    }
}
