package io.tickbus.internal.source.only;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Batch;
import io.tickbus.Inbox;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A thread that is stopped while it holds the tail makes no timed call overstay. */
class StalledTailTest extends BusFixture {
    /** No user code runs under the tail, so this takes it as the bus does. */
    private AutoCloseable holdTail() throws ReflectiveOperationException {
        Object tail = field(field(bus, "chain").get(bus), "tail")
                .get(field(bus, "chain").get(bus));
        field(tail, "requests").setInt(tail, 1);
        return () -> field(tail, "requests").setInt(tail, 0);
    }

    private static java.lang.reflect.Field field(Object owner, String name) throws NoSuchFieldException {
        java.lang.reflect.Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    @ParameterizedTest
    @ValueSource(strings = {"timed tryPost", "tryPost", "tryFlush", "drainFor", "drainFor after it", "settle", "flush"})
    void callReturnsWhileTheTailIsHeldAndNothingIsLost(String call) throws Exception {
        use(builder(8));
        Inbox saver = bus.inbox("saver").only(Ping.TOPIC).open();
        saver.subscribe(Ping.TOPIC, this::noteNumber);
        Inbox later = bus.inbox("later").after(saver).open();
        Worker worker = bus.inbox("worker").only(Pong.TOPIC).start();
        Batch batch = bus.newBatch(1);
        Ping.draft(batch, -1).post();
        pings(7);
        Recipient.flush(worker);

        try (AutoCloseable held = holdTail()) {
            ping(7);
            Background<Boolean> calling = Background.call(() -> switch (call) {
                case "timed tryPost" -> draft(-1).tryPost(10, MILLISECONDS);
                case "tryPost" -> draft(-1).tryPost();
                case "tryFlush" -> batch.tryFlush();
                case "drainFor" -> saver.drainFor(10, MILLISECONDS) == 8;
                case "drainFor after it" -> later.drainFor(10, MILLISECONDS) > 0;
                case "settle" -> bus.settle(10, MILLISECONDS, saver);
                default -> worker.flush(10, MILLISECONDS);
            });
            assertThat(calling.join()).isFalse();
        }

        saver.drain();
        assertThat(heard).isEqualTo(upTo(8));
    }
}
