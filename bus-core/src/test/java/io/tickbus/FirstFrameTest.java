package io.tickbus;

import static io.tickbus.harness.Waits.PATIENCE_SECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.Gate;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Linking a lambda makes a class. If the heap runs out halfway, the JDK may throw {@link InternalError}. */
@Tag(OwnJvm.TAG)
class FirstFrameTest {
    private static final String BEGIN = "the frame begins";
    private static final String END = "the frame ends";

    @Test
    void firstFrameOfAJvmLinksNoLambdaOfTheLibrary() throws Exception {
        List<String> lines =
                OwnJvm.run(FirstFrame.class, "-Xlog:class+load").lines().toList();

        assertThat(lines.subList(lines.indexOf(BEGIN), lines.indexOf(END)))
                .filteredOn(line -> line.contains("io.tickbus") && line.contains("$$Lambda"))
                .singleElement()
                .asString()
                .contains(FirstFrame.class.getName());
    }

    static final class FirstFrame {
        private final Bus bus = Bus.builder().capacity(8).build();
        private final Inbox narrow = bus.inbox("narrow").only(Ping.TOPIC).open();
        private final Inbox game = bus.openInbox("game");
        private final Inbox later = bus.inbox("later").after(game).open();
        private final Batch batch = bus.newBatch(2);
        private final Timeline timeline = bus.newTimeline();

        // On a bus of its own, since a worker would do some of the other inboxes' work for them.
        private final Bus workersBus = Bus.create();
        private final Worker worker = workersBus.startWorker("worker");

        private final Bus fullBus = Bus.builder().capacity(2).maxCapacity(2).build();
        private final Worker stuck = fullBus.startWorker("stuck");
        private final Gate gate = new Gate();

        private FirstFrame() {
            for (Scope scope : List.of(narrow, game, later, worker)) {
                scope.subscribe(Ping.TOPIC, m -> {});
                scope.subscribe(Ping.TOPIC, 7, Message::consume);
            }
            worker.afterDrain(() -> workersBus.post(Pong.TOPIC));
            stuck.subscribe(Pong.TOPIC, m -> gate.pass());
        }

        public static void main(String[] args) throws InterruptedException {
            FirstFrame frame = new FirstFrame();
            System.out.println(BEGIN);
            boolean finished = frame.play() && frame.waitInVain();
            Runnable control = () -> System.out.println(END); // shows that the log names a lambda
            control.run();
            frame.gate.open();
            frame.fullBus.close();
            frame.bus.close();
            frame.workersBus.close();
            assertThat(finished).isTrue();
        }

        private boolean play() throws InterruptedException {
            Ping.post(bus, 0, 20); // the ring grows
            narrow.drain();
            Ping.post(batch, 0, 2);
            batch.flush();
            Ping.draft(bus, 0).to(7).retain().post();
            bus.forget(Ping.TOPIC);
            Ping.draft(bus, 0).dispatch(game);
            boolean scheduled = Ping.draft(bus, 0).postAfter(timeline, 1) != 0;
            timeline.advance(1, game);
            later.drain();
            Ping.post(workersBus, 0, 1);
            return scheduled
                    && bus.settle(PATIENCE_SECONDS, SECONDS, game, later, narrow)
                    && Ping.draft(bus, 0).tryPost()
                    && workersBus.settle(PATIENCE_SECONDS, SECONDS)
                    && worker.flush(PATIENCE_SECONDS, SECONDS);
        }

        /** A wait that lasts takes other means than one which ends at once. */
        private boolean waitInVain() throws InterruptedException {
            fullBus.post(Pong.TOPIC);
            while (Ping.draft(fullBus, 0).tryPost(50, MILLISECONDS)) {
                // The last one waits for room.
            }
            return !stuck.flush(50, MILLISECONDS) && !fullBus.settle(50, MILLISECONDS);
        }
    }
}
