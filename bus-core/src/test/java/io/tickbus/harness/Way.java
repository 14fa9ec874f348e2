package io.tickbus.harness;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.Draft;
import io.tickbus.Publisher;
import io.tickbus.Timeline;
import java.util.List;
import java.util.function.Function;

/** Each way to get a message onto the bus. */
public enum Way {
    POST,
    TRY_POST,
    TIMED_TRY_POST,
    BATCH,
    TIMER;

    /** The ways that grow a full ring, where the others refuse or wait. */
    public static List<Way> growing() {
        return List.of(POST, BATCH, TIMER);
    }

    /** Posts the draft that {@code begin} makes. Returns the bus, batch or timeline that it went through, still open. */
    @CanIgnoreReturnValue
    public Object post(Bus bus, Function<Publisher, Draft<?>> begin) throws InterruptedException {
        switch (this) {
            case POST -> begin.apply(bus).post();
            case TRY_POST -> assertThat(begin.apply(bus).tryPost()).isTrue();
            case TIMED_TRY_POST ->
                assertThat(begin.apply(bus).tryPost(1, HOURS)).isTrue();
            case BATCH -> {
                Batch batch = bus.newBatch(4);
                begin.apply(batch).post();
                batch.flush();
                return batch;
            }
            case TIMER -> {
                Timeline timeline = bus.newTimeline();
                assertThat(begin.apply(bus).postAfter(timeline, 1)).isNotZero();
                timeline.advance(1);
                return timeline;
            }
        }
        return bus;
    }
}
