package io.tickbus.internal.ring;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Batch;
import io.tickbus.BusClosedException;
import io.tickbus.Inbox;
import io.tickbus.Publisher;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Ping;
import io.tickbus.harness.StalledPost;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** With no inbox, a poster stalled between its claim and its publish is all that keeps a ring full. */
class StalledRingTest extends BusFixture {
    private StalledPost stalled;

    @BeforeEach
    void fillTheRingBehindAStalledPost() throws Exception {
        useFixedRing(8);
        stalled = new StalledPost(bus);
        pings(7);
    }

    @AfterEach
    void publish() throws Exception {
        stalled.close();
    }

    private Batch fullBatch() {
        Batch batch = bus.newBatch(2);
        Ping.post(batch, 0, 2);
        return batch;
    }

    @Test
    void everyCallThatMayRefuseDoes() throws Exception {
        List<Callable<Boolean>> calls = List.of(
                () -> draft(0).tryPost(10, MILLISECONDS),
                () -> draft(0).tryPost(0, MILLISECONDS),
                () -> draft(0).tryPost(),
                () -> fullBatch().tryFlush(),
                () -> Ping.draft(fullBatch(), 0).tryPost(10, MILLISECONDS));

        for (Callable<Boolean> call : calls) {
            assertThat(Background.call(call).join()).isFalse();
        }
    }

    @Test
    void timedWaitSleepsAndCanBeInterrupted() {
        for (Publisher publisher : List.of(bus, fullBatch())) {
            Background<Boolean> wait = Background.call(
                            () -> Ping.draft(publisher, 0).tryPost(1, HOURS))
                    .blocked();

            wait.thread().interrupt();

            assertThatThrownBy(wait::join).isInstanceOf(InterruptedException.class);
        }
    }

    @Test
    void waitsEndWhenThePosterGoesOn() throws Exception {
        Background<Boolean> timed =
                Background.call(() -> draft(0).tryPost(1, HOURS)).blocked();
        Background<Boolean> plain = Background.run(() -> ping(0)).blocked();

        stalled.close();

        assertThat(timed.join()).isTrue();
        assertThat(plain.join()).isTrue();
    }

    @Test
    void waitsEndWhenTheBusCloses() throws Exception {
        Background<Boolean> timed =
                Background.call(() -> draft(0).tryPost(1, HOURS)).blocked();
        Background<Boolean> plain = Background.run(() -> ping(0)).blocked();

        Background.run(bus::close).join();

        assertThatThrownBy(timed::join).isInstanceOf(BusClosedException.class);
        assertThatThrownBy(plain::join).isInstanceOf(BusClosedException.class);
    }

    @Test
    void inboxOpenedMeanwhileDoesNotMakeATimedWaitEndless() throws Exception {
        Inbox inbox = openListening("late");

        assertThat(Background.call(() -> draft(0).tryPost(10, MILLISECONDS)).join())
                .isFalse();

        stalled.close();
        ping(8);
        inbox.drain();
        assertThat(heard).containsExactly(8);
    }
}
