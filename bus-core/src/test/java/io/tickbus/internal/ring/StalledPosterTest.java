package io.tickbus.internal.ring;

import static io.tickbus.harness.Waits.await;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.lmax.disruptor.InsufficientCapacityException;
import com.lmax.disruptor.RingBuffer;
import io.tickbus.Inbox;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A poster that is descheduled between claiming its slot and publishing it delays the messages behind it. */
class StalledPosterTest extends BusFixture {
    private Inbox inbox;
    private RingBuffer<?> ring;
    private long claimed;

    /** No user code runs between a claim and its publish, so the test claims a slot itself and leaves it empty. */
    @BeforeEach
    void stallBetweenTwoPings() throws Exception {
        inbox = openListening("game");
        ping(0);
        ring = (RingBuffer<?>) follow(bus, "chain", "current", "buffer");
        claimed = ring.tryNext();
        ping(1);
    }

    private static Object follow(Object start, String... fields) throws ReflectiveOperationException {
        Object object = start;
        for (String name : fields) {
            object = field(object, name).get(object);
        }
        return object;
    }

    private static java.lang.reflect.Field field(Object owner, String name) throws NoSuchFieldException {
        java.lang.reflect.Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private void publish() throws ReflectiveOperationException {
        Object slot = ring.get(claimed);
        field(slot, "stamp").setLong(slot, claimed);
    }

    private Background<Integer> drainUpToTheStall() {
        Background<Integer> drain = Background.call(inbox::drain);
        await("the first ping is delivered", () -> heard.contains(0));
        assertThatThrownBy(() -> drain.task().get(10, MILLISECONDS)).isInstanceOf(TimeoutException.class);
        return drain;
    }

    @Test
    void drainWaitsForIt() throws Exception {
        Background<Integer> drain = drainUpToTheStall();

        publish();

        assertThat(drain.join()).isEqualTo(3);
        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void drainForDoesNotWaitPastItsTime() throws Exception {
        assertThat(inbox.drainFor(2, MILLISECONDS)).isOne();
        assertThat(inbox.drainFor(2, MILLISECONDS)).isZero();

        publish();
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

        assertThatThrownBy(ring::tryNext).isInstanceOf(InsufficientCapacityException.class);
    }

    @Test
    void closingTheInboxEndsTheWait() throws Exception {
        Background<Integer> drain = drainUpToTheStall();

        inbox.close();

        assertThat(drain.join()).isOne();
    }
}
