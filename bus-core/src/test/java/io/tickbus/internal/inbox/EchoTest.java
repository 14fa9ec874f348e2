package io.tickbus.internal.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Batch;
import io.tickbus.Scope;
import io.tickbus.Worker;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workers that post from {@code afterDrain} do not keep each other going with messages that none of them wants. */
class EchoTest extends BusFixture {
    private static final int RUNAWAY = 200;

    private final List<Worker> workers = new ArrayList<>();
    private final List<AtomicInteger> announcements = new ArrayList<>();

    private Worker startAnnouncer(Runnable announce) {
        Worker worker = bus.startWorker("announcer " + workers.size());
        AtomicInteger count = new AtomicInteger();
        worker.afterDrain(() -> {
            if (count.incrementAndGet() < RUNAWAY) {
                announce.run();
            }
        });
        workers.add(worker);
        announcements.add(count);
        return worker;
    }

    private void announce() {
        bus.begin(Pong.TOPIC).to(1).post();
    }

    private void assertOnePingIsAnnouncedOnceOrTwice() {
        ping(0);
        long posted;
        do {
            posted = bus.stats().posted();
            workers.forEach(Recipient::flush);
        } while (posted != bus.stats().posted());
        assertThat(announcements).allSatisfy(count -> assertThat(count).hasValueBetween(1, 2));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void busGoesQuiet(int count) {
        for (int i = 0; i < count; i++) {
            startAnnouncer(this::announce).subscribe(Ping.TOPIC, m -> {});
        }
        assertOnePingIsAnnouncedOnceOrTwice();
    }

    @Test
    void announcementThroughABatchIsNoDifferent() {
        for (int i = 0; i < 2; i++) {
            Batch batch = bus.newBatch(2);
            startAnnouncer(() -> {
                        batch.post(Pong.TOPIC);
                        batch.flush();
                    })
                    .subscribe(Ping.TOPIC, m -> {});
        }
        assertOnePingIsAnnouncedOnceOrTwice();
    }

    @Test
    void subscriptionThatIsDisabledClosedOrForAnotherTargetDoesNotKeepItGoing() {
        for (int i = 0; i < 2; i++) {
            Worker worker = startAnnouncer(this::announce);
            worker.subscribe(Ping.TOPIC, m -> {});
            worker.subscribe(Pong.TOPIC, 2, m -> {});
            worker.subscribe(Chat.TOPIC, 1, m -> {});
            worker.subscribe(Pong.TOPIC, m -> {}).close();
            Scope disabled = worker.newScope();
            disabled.subscribeAll(m -> {});
            disabled.setEnabled(false);
        }
        assertOnePingIsAnnouncedOnceOrTwice();
    }

    @Test
    void workersWithNoSubscriptionGoQuietToo() {
        startAnnouncer(this::announce);
        startAnnouncer(this::announce);

        assertOnePingIsAnnouncedOnceOrTwice();
    }

    @Test
    void everyBatchThatWasHandledIsStillAnnounced() {
        Worker worker = startAnnouncer(this::announce);
        worker.subscribe(Ping.TOPIC, m -> {});

        for (int i = 1; i <= 20; i++) {
            announcements.get(0).set(0);
            assertOnePingIsAnnouncedOnceOrTwice();
        }
    }
}
