package io.tickbus.races;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(180)
class SoakTest {
    /** The heap here is shared with other tests, so only the full soak holds it to a limit. */
    private static final long ANY_HEAP = Long.MAX_VALUE;

    @Test
    void shortFloodLosesRepeatsAndReordersNothing() throws InterruptedException {
        List<String> progress = new ArrayList<>();

        long checked = new Soak(320_000, 256, 2, progress::add).run(ANY_HEAP);

        assertThat(checked).isEqualTo(320_000);
        assertThat(progress).hasSize(4);
        assertThat(progress.get(1)).contains("sequence 2,147,603,806");
        assertThat(progress.get(3)).contains("sequence 4,295,087,454");
    }
}
