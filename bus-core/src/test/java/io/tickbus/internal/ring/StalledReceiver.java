package io.tickbus.internal.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tickbus.Bus;
import io.tickbus.BusFullException;
import io.tickbus.Scope;
import io.tickbus.harness.Kind;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A game with the default limits goes on posting while one of its receivers takes nothing. */
final class StalledReceiver {
    private static final int DEFAULT_MAX_CAPACITY = 262_144;

    private final Threads threads = new Threads();
    private final Bus bus = Bus.builder()
            .threadFactory(threads)
            .closeTimeout(Duration.ofMillis(1))
            .build();
    private final List<Recipient> healthy = List.of(Kind.INBOX.open(bus, "main"), Kind.WORKER.open(bus, "audio"));
    private final List<AtomicInteger> heardInOrder = new ArrayList<>();
    private int posted;

    public static void main(String[] args) throws InterruptedException {
        for (Kind kind : Kind.values()) {
            new StalledReceiver().play(kind);
            System.out.println(kind + " cured");
        }
    }

    private void play(Kind kind) throws InterruptedException {
        for (Recipient receiver : healthy) {
            AtomicInteger next = new AtomicInteger();
            heardInOrder.add(next);
            receiver.scope().subscribe(Ping.TOPIC, m -> next.compareAndSet(m.get(Ping.N), next.get() + 1));
        }
        Recipient stalled = kind.open(bus, "forgotten");
        stalled.hold();

        assertThatExceptionOfType(BusFullException.class)
                .isThrownBy(() -> post(2 * DEFAULT_MAX_CAPACITY + 1))
                .withMessageContainingAll("forgotten", "maxCapacity");
        assertThat(posted).isBetween(DEFAULT_MAX_CAPACITY, 2 * DEFAULT_MAX_CAPACITY);
        deliver();

        if (kind == Kind.WORKER) {
            assertThatIllegalStateException().isThrownBy(stalled.scope()::close).withMessageContaining("forgotten");
        } else {
            stalled.scope().close();
        }
        post(2 * DEFAULT_MAX_CAPACITY + 1);
        deliver();

        stalled.release();
        // Closed from its own handler, a worker stops without the risk of overrunning the short close timeout.
        Scope audio = healthy.get(1).scope();
        audio.subscribe(Ping.TOPIC, m -> audio.close());
        bus.post(Ping.TOPIC);
        threads.awaitAll(Thread.State.TERMINATED);
        bus.close();
    }

    private void post(int count) throws InterruptedException {
        for (int i = 0; i < count; i++) {
            Ping.draft(bus, posted).post();
            if (++posted % 8_192 == 0) {
                deliver();
            }
        }
    }

    private void deliver() throws InterruptedException {
        for (Recipient receiver : healthy) {
            receiver.deliver();
        }
        assertThat(heardInOrder).allMatch(next -> next.get() == posted, "has heard " + posted);
    }
}
