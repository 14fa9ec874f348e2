package io.tickbus;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Ping;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuilderTest extends BusFixture {
    @Test
    void capacityThatIsNoPowerOfTwoIsRefusedWithOneThatIs() {
        assertBadArgument(() -> Bus.builder().capacity(1000), "capacity 1000", "1024");
        assertBadArgument(() -> Bus.builder().maxCapacity(3), "maxCapacity 3", "try 4");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, -8, Integer.MIN_VALUE})
    void capacityBelowOneIsRefusedWithOneThatWouldDo(int capacity) {
        assertBadArgument(() -> Bus.builder().capacity(capacity), "capacity " + capacity, "try 1024");
        assertBadArgument(() -> Bus.builder().maxCapacity(capacity), "maxCapacity " + capacity, "try 1024");
    }

    @ParameterizedTest
    @ValueSource(ints = {1 << 23, 1 << 30, Integer.MAX_VALUE})
    void capacityThatIsTooLargeIsRefusedWithTheLimit(int capacity) {
        assertBadArgument(() -> Bus.builder().capacity(capacity), "capacity " + capacity, "4194304");
        assertBadArgument(() -> Bus.builder().maxCapacity(capacity), "maxCapacity " + capacity, "4194304");
    }

    @Test
    void largestMaxCapacityCostsNothingUntilItIsNeeded() {
        use(builder().capacity(1).maxCapacity(1 << 22));

        assertThat(bus.stats().ringSize()).isOne();
    }

    @Test
    void maxCapacityBelowCapacityIsRefusedNamingBoth() {
        assertBadArgument(() -> Bus.builder().capacity(64).maxCapacity(16).build(), "64", "16");
        assertBadArgument(() -> Bus.builder().maxCapacity(16).capacity(64).build(), "64", "16");
    }

    @Test
    void settingsMayComeInAnyOrder() {
        use(builder().maxCapacity(4).capacity(4));
        openUndrained("game");

        assertThat(pingUntilFull()).isEqualTo(4);
    }

    @Test
    void changingTheBuilderLaterDoesNotChangeTheBus() {
        Bus.Builder builder = builder().capacity(4).maxCapacity(4);
        use(builder);
        assertThat(builder.capacity(16).maxCapacity(16).profiling(true).onError(heard::add))
                .isSameAs(builder);
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(Ping.TOPIC, throwing(new IOException()));

        assertThat(pingUntilFull()).isEqualTo(4);
        inbox.drain();

        assertThat(takeFailures()).hasSize(4);
        assertThat(bus.stats().topics()).isEmpty();
    }

    @Test
    void closeTimeoutMustBePositive() {
        assertBadArgument(() -> Bus.builder().closeTimeout(Duration.ZERO), "closeTimeout", "PT0S");
        assertBadArgument(() -> Bus.builder().closeTimeout(Duration.ofSeconds(-3)), "closeTimeout", "-3");
    }

    @Test
    void closeTimeoutMayBeEndless() {
        use(builder().capacity(4).closeTimeout(Duration.ofSeconds(Long.MAX_VALUE)));
        bus.startWorker("audio").subscribe(Ping.TOPIC, this::noteNumber);
        ping(0);

        bus.close();

        assertThat(heard).containsExactly(0);
    }
}
