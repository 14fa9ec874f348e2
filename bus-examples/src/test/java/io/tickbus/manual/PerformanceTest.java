package io.tickbus.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.TopicBatch;
import io.tickbus.manual.Messages.Damage;
import org.junit.jupiter.api.Test;

class PerformanceTest extends Example {
    @Test
    void systemPostsThroughABatchOfItsTopic() {
        main.subscribe(Damage.TOPIC, m -> log(m.target() + " loses " + m.get(Damage.AMOUNT)));
        long[] victims = {PLAYER, ORC};
        // @start region=system-batch
        TopicBatch<Damage> hits = bus.newBatch(Damage.TOPIC, 64); // once

        for (long victim : victims) {
            hits.add(victim).set(Damage.AMOUNT, 5f);
        }
        hits.flush(); // at the end of the step
        // @end
        main.drain();

        assertThat(log).containsExactly("7 loses 5.0", "8 loses 5.0");
    }
}
