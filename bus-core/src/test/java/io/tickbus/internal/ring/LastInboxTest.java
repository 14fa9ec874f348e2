package io.tickbus.internal.ring;

import io.tickbus.Bus;
import io.tickbus.Draft;
import io.tickbus.Inbox;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Watchlist;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** With no inbox left, either the poster or the closer must drop a message's object, whichever comes second. */
class LastInboxTest extends BusFixture {
    private static final int ROUNDS = 3_000;

    @Test
    void objectPostedWhileTheLastInboxClosesIsLetGo() throws Exception {
        Watchlist watchlist = new Watchlist();
        List<Bus> buses = Stream.generate(() -> bus(2)).limit(ROUNDS).toList();
        List<Inbox> inboxes = buses.stream().map(each -> each.openInbox("last")).toList();
        AtomicInteger arrivals = new AtomicInteger();
        Background<Boolean> closer = Background.run(() -> {
            for (int round = 0; round < ROUNDS; round++) {
                meet(arrivals, round);
                inboxes.get(round).close();
            }
        });

        Random random = new Random(10);
        for (int round = 0; round < ROUNDS; round++) {
            Draft<Ping> draft =
                    Ping.draft(buses.get(round), 0).set(Ping.CARGO, watchlist.watch("round " + round, new Object()));
            meet(arrivals, round);
            for (int spins = random.nextInt(40); spins > 0; spins--) {
                Thread.onSpinWait();
            }
            draft.post();
        }
        closer.join();

        watchlist.assertAllCollected();
    }

    /** Spins at first, so that both threads leave together. */
    private static void meet(AtomicInteger arrivals, int round) {
        arrivals.incrementAndGet();
        for (int spins = 0; arrivals.get() < 2 * (round + 1); spins++) {
            if (spins > 2_000) {
                LockSupport.parkNanos(1);
            }
        }
    }
}
