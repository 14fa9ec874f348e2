package io.tickbus.faults;

import io.tickbus.Bus;
import io.tickbus.HandlerException;
import io.tickbus.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** Closes the buses of a test, and fails it if one of its handlers threw unexpectedly. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class FaultFixture {
    private final List<Bus> buses = new ArrayList<>();
    private final List<HandlerException> unexpected = new CopyOnWriteArrayList<>();

    Bus.Builder builder(int capacity) {
        return Bus.builder()
                .capacity(capacity)
                .closeTimeout(Duration.ofSeconds(Waits.PATIENCE_SECONDS))
                .onError(unexpected::add);
    }

    Bus bus(int capacity) {
        return bus(builder(capacity));
    }

    Bus bus(Bus.Builder builder) {
        Bus bus = builder.build();
        buses.add(bus);
        return bus;
    }

    @AfterEach
    void closeBuses() {
        buses.forEach(Bus::close);
        if (!unexpected.isEmpty()) {
            throw unexpected.get(0);
        }
    }
}
