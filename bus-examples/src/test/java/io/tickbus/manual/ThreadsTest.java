package io.tickbus.manual;

import static io.tickbus.manual.Messages.DIED;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Topic;
import io.tickbus.Worker;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class ThreadsTest extends Example {
    private static final Topic<Void> SAVE = Topic.named("game.save");
    private static final Topic<Void> STEP = Topic.named("game.step");

    private final Semaphore disk = new Semaphore(0);
    private int x;

    @Test
    void aBlockedSaverHoldsNoOtherTopic() throws InterruptedException {
        // @start region=only
        Worker saver = bus.inbox("saver").only(SAVE).start();
        saver.subscribe(SAVE, m -> writeToDisk()); // may block for a minute
        // @end
        bus.post(SAVE);
        for (int i = 0; i < 20_000; i++) {
            bus.post(DIED);
            main.drain();
        }
        long growths = bus.stats().growths();
        disk.release();

        assertThat(growths).isZero();
        assertThat(saver.flush(30, SECONDS)).isTrue();
        assertThat(log).containsExactly("saved");
    }

    @Test
    void aStageSeesWhatTheOneBeforeItWrote() throws InterruptedException {
        // @start region=after
        Worker physics = bus.startWorker("physics");
        Worker camera = bus.inbox("camera").after(physics).start();
        physics.subscribe(STEP, m -> x += 3);
        camera.subscribe(STEP, m -> log("follow " + x)); // sees what physics wrote
        // @end
        // @start region=settle
        bus.post(STEP);
        boolean quiet = bus.settle(30, SECONDS, main); // follow 3
        // @end
        assertThat(quiet).isTrue();
        assertThat(log).containsExactly("follow 3");
    }

    private void writeToDisk() {
        disk.acquireUninterruptibly();
        log("saved");
    }
}
