package io.tickbus.internal.ring;

import static io.tickbus.harness.Waits.await;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.lmax.disruptor.InsufficientCapacityException;
import io.tickbus.Inbox;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Ping;
import io.tickbus.harness.StalledPost;
import io.tickbus.harness.Threads;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A poster that is descheduled between claiming its slot and publishing it delays the messages behind it. */
class StalledPosterTest extends BusFixture {
    private Inbox inbox;
    private StalledPost stalled;

    @BeforeEach
    void stallBetweenTwoPings() throws Exception {
        inbox = openListening("game");
        ping(0);
        stalled = new StalledPost(bus);
        ping(1);
    }

    private Background<Integer> drainUpToTheStall() {
        Background<Integer> drain = Background.call(inbox::drain);
        await("the first ping is delivered", () -> heard.contains(0));
        return drain.blocked();
    }

    @Test
    void drainWaitsForIt() throws Exception {
        Background<Integer> drain = drainUpToTheStall();

        stalled.close();

        assertThat(drain.join()).isEqualTo(3);
        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void workerSleepsBehindItAndGoesOnWhenItPublishes() throws Exception {
        Threads threads = new Threads();
        use(builder().threadFactory(threads));
        Worker worker = bus.startWorker("audio");
        List<Integer> numbers = Ping.heardBy(worker);
        try (StalledPost behind = new StalledPost(bus)) {
            ping(2);
            assertThat(worker.flush(2, MILLISECONDS)).isFalse();
            await("the worker sleeps", () -> threads.all().get(0).getState() != Thread.State.RUNNABLE);
            assertThat(numbers).isEmpty();
        }

        await("the ping arrives", () -> numbers.contains(2));
    }

    @Test
    void drainForDoesNotWaitPastItsTime() throws Exception {
        assertThat(inbox.drainFor(2, MILLISECONDS)).isOne();
        assertThat(inbox.drainFor(2, MILLISECONDS)).isZero();

        stalled.close();
        inbox.drain();

        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void ringThatGrowsBehindItStillWaitsForIt() throws Exception {
        use(builder().capacity(2));
        stallBetweenTwoPings();
        assertThat(bus.stats().growths())
                .as("it holds the old ring's last slot")
                .isOne();

        drainWaitsForIt();
    }

    @Test
    void posterThatStalledBeforeItsClaimGetsNoSlotOnceTheBusHasClosed() {
        bus.close();

        assertThatThrownBy(stalled.ring()::tryNext).isInstanceOf(InsufficientCapacityException.class);
    }

    @Test
    void closingTheInboxEndsTheWait() throws Exception {
        Background<Integer> drain = drainUpToTheStall();

        inbox.close();

        assertThat(drain.join()).isOne();
    }
}
