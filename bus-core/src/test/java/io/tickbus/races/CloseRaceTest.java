package io.tickbus.races;

import static io.tickbus.harness.Waits.PATIENCE_SECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Ping;
import io.tickbus.internal.util.Backoff;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A close that gives up on a handler at the very moment that the handler's thread leaves. */
class CloseRaceTest extends BusFixture {
    private static final int ROUNDS = 20_000;

    private final AtomicInteger entered = new AtomicInteger();
    private final AtomicInteger left = new AtomicInteger();
    private final AtomicInteger begun = new AtomicInteger();
    private final AtomicInteger closed = new AtomicInteger();

    private static void spinUntil(AtomicInteger counter, int round) {
        long start = System.nanoTime();
        while (counter.get() < round) {
            assertThat(Backoff.pause(start, SECONDS.toNanos(PATIENCE_SECONDS))).isTrue();
        }
    }

    @Test
    void resourceIsClosedByOneThreadOrTheOther() throws Exception {
        use(builder(8).closeTimeout(Duration.ofNanos(1)));
        Inbox game = bus.openInbox("game");
        Random lengths = new Random(1);
        game.subscribe(Ping.TOPIC, m -> {
            entered.incrementAndGet();
            for (long end = System.nanoTime() + lengths.nextInt(3_000); System.nanoTime() < end; ) {
                Thread.onSpinWait();
            }
        });
        Background<Boolean> dispatcher = Background.run(() -> {
            for (int round = 1; round <= ROUNDS; round++) {
                spinUntil(begun, round);
                draft(round).dispatch(game);
                left.set(round);
            }
        });

        int leftOpen = 0;
        for (int round = 1; round <= ROUNDS; round++) {
            Scope level = game.newScope();
            level.<AutoCloseable>own(closed::incrementAndGet);
            begun.set(round);
            spinUntil(entered, round);
            level.close();
            spinUntil(left, round);
            leftOpen += closed.get() == round ? 0 : 1;
        }
        dispatcher.join();

        assertThat(leftOpen).isZero();
    }
}
