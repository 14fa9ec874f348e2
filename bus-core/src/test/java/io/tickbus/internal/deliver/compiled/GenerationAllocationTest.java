package io.tickbus.internal.deliver.compiled;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.sun.management.ThreadMXBean;
import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Topic;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Generating a class allocates, so it must not come back. Every byte of a long run counts here. */
@Tag(OwnJvm.TAG)
class GenerationAllocationTest {
    @Test
    void longRunsAndLevelLoadsAllocateNothingInTheirFrames() throws Exception {
        assertThat(OwnJvm.run(Meter.class, "-Xint", "-XX:-UseTLAB").lines())
                .containsExactly("many handlers or none left: 0", "a busy topic: 0", "levels loaded again: 0");
    }

    static final class Meter {
        private static final Topic<Void> CROWDED = Topic.named("test.generation.crowded");
        private static final Topic<Void> DESERTED = Topic.named("test.generation.deserted");
        private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        private static final int LONG_RUN = 16 * Ping.HOT;

        private final Bus bus = Bus.builder().capacity(64).build();
        private final Inbox inbox = bus.openInbox("game");

        public static void main(String[] args) {
            new Meter().measure();
        }

        private void measure() {
            for (int i = 0; i < 40; i++) {
                inbox.subscribe(CROWDED, m -> {});
            }
            inbox.subscribe(DESERTED, m -> {}).close();
            bytesOf(2, CROWDED, DESERTED);
            System.out.println("many handlers or none left: " + bytesOf(4 * Ping.HOT, CROWDED, DESERTED));

            try (Scope level = loadLevel()) {
                bytesOf(Ping.HOT, Ping.TOPIC, Pong.TOPIC);
                System.out.println("a busy topic: " + bytesOf(LONG_RUN, Ping.TOPIC, Pong.TOPIC));
            }

            long bytes = 0;
            for (int load = 0; load < 5; load++) {
                try (Scope level = loadLevel()) {
                    bytes += bytesOf(2 * Ping.HOT, Ping.TOPIC, Pong.TOPIC);
                }
            }
            System.out.println("levels loaded again: " + bytes);
        }

        private Scope loadLevel() {
            Scope level = inbox.newScope();
            level.subscribe(Ping.TOPIC, m -> {});
            for (int i = 0; i < 20; i++) {
                level.subscribe(Pong.TOPIC, m -> {});
            }
            return level;
        }

        @CanIgnoreReturnValue
        private long bytesOf(int frames, Topic<?> one, Topic<?> other) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < frames; i++) {
                bus.post(one);
                bus.post(other);
                inbox.drain();
            }
            return THREADS.getCurrentThreadAllocatedBytes() - before;
        }
    }
}
