package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.BusStats.TopicStats;
import io.tickbus.harness.Ping;
import java.util.List;
import org.junit.jupiter.api.Test;

class BusStatsTest {
    @Test
    void tableGivesHandlerTimeInMillisecondsForTheBusAndForEachInbox() {
        List<TopicStats> rows = List.of(new TopicStats(Ping.TOPIC, 3, 2, 1, 1, 1_500_000));
        BusStats stats = new BusStats(3, 0, 4, 0, List.of(new BusStats.InboxStats("game", 1, 3, 2, 0, rows)), rows);

        assertThat(stats.toString())
                .containsPattern("\ntopic .*\nfixture.ping +3 +2 +1 +1\\.500")
                .containsPattern("\nin game .*\nfixture.ping +3 +2 +1 +1\\.500");
    }
}
