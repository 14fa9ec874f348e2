package io.tickbus.internal.inbox;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Worker;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A handler that calls {@code System.exit} never returns, so a shutdown hook must not wait for it. */
@Tag(OwnJvm.TAG)
class ExitTest {
    @ParameterizedTest
    @ValueSource(strings = {"bus", "worker", "scope", "flush", "inbox"})
    void shutdownHookGoesOnAtOnceAndNothingIsThrown(String call) throws Exception {
        assertThat(OwnJvm.run(Game.class, "-Dcall=" + call).lines()).containsExactly("saved 100", "the hook went on");
    }

    static final class Game {
        private Game() {}

        public static void main(String[] args) throws InterruptedException {
            String call = System.getProperty("call");
            Bus bus = Bus.builder().closeTimeout(Duration.ofHours(1)).build();
            Scope quitter = call.equals("inbox") ? bus.openInbox("menu") : bus.startWorker("menu");
            Scope dialog = quitter.newScope();
            dialog.own(() -> {});
            dialog.subscribe(Pong.TOPIC, m -> System.exit(0));
            List<Integer> saved = Ping.heardBy(bus.startWorker("saver"));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                switch (call) {
                    case "worker", "inbox" -> quitter.close();
                    case "scope" -> dialog.close();
                    case "flush" ->
                        assertThatCode(() -> assertThat(((Worker) quitter).flush(1, HOURS))
                                        .isFalse())
                                .doesNotThrowAnyException();
                    default -> {}
                }
                bus.close();
                System.out.println("saved " + saved.size());
                System.out.println("the hook went on");
            }));

            Ping.post(bus, 0, 100);
            bus.post(Pong.TOPIC);
            if (quitter instanceof Inbox inbox) {
                inbox.drain();
            }
            new CountDownLatch(1).await();
        }
    }
}
