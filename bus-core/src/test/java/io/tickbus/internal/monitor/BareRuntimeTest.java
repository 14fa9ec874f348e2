package io.tickbus.internal.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.BusFullException;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class BareRuntimeTest {
    @Test
    @Tag(OwnJvm.TAG)
    void busGrowsFillsAndReportsFailuresWithoutFlightRecorder() throws Exception {
        assertThat(OwnJvm.run(Game.class, "--limit-modules", "java.base").lines())
                .containsSubsequence("jdk.jfr present: false", "full", "failed: game", "heard all: true", "grew: true")
                .anyMatch(line -> line.contains("the worker's own failure"));
    }

    /** Does everything that would be recorded as an event. */
    static final class Game {
        private Game() {}

        public static void main(String[] args) {
            System.out.println("jdk.jfr present: "
                    + ModuleLayer.boot().findModule("jdk.jfr").isPresent());
            try (Bus bus =
                    Bus.builder().capacity(8).maxCapacity(32).profiling(true).build()) {
                Inbox inbox = bus.openInbox("game");
                List<Integer> heard = Ping.heardBy(inbox);
                inbox.subscribe(Ping.TOPIC, 0, m -> {
                    throw new IOException("the game's own failure");
                });
                bus.startWorker("audio").subscribe(Ping.TOPIC, 0, m -> {
                    throw new IOException("the worker's own failure");
                });

                int posted = 0;
                try {
                    for (; posted < 100; posted++) {
                        Ping.draft(bus, posted).to(posted).post();
                    }
                } catch (BusFullException full) {
                    System.out.println("full");
                }
                try {
                    inbox.drain();
                } catch (HandlerException failure) {
                    System.out.println("failed: " + failure.inboxName());
                }
                // A slow drain is an event too.
                inbox.afterDrain(() -> LockSupport.parkNanos(10_000_000));
                inbox.drain();
                System.out.println("heard all: " + heard.equals(Ping.range(0, posted)));
                System.out.println("grew: " + (bus.stats().growths() > 0));
            }
        }
    }
}
