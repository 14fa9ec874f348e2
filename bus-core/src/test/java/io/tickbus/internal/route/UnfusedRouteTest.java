package io.tickbus.internal.route;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Topic;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A route that cannot be fused must not try again and again. Every byte counts here, not the best of some windows. */
class UnfusedRouteTest {
    @Test
    @Tag(OwnJvm.TAG)
    void busyTopicWithManyHandlersOrNoneLeftNeverAllocates() throws Exception {
        assertThat(OwnJvm.run(Meter.class, "-Xint", "-XX:-UseTLAB").strip()).isEqualTo("0 bytes");
    }

    static final class Meter {
        private static final Topic<Void> CROWDED = Topic.named("test.unfused.crowded");
        private static final Topic<Void> DESERTED = Topic.named("test.unfused.deserted");

        public static void main(String[] args) {
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            try (Bus bus = Bus.create()) {
                Inbox inbox = bus.openInbox("game");
                for (int i = 0; i < 20; i++) {
                    inbox.subscribe(CROWDED, m -> {});
                }
                inbox.subscribe(DESERTED, m -> {}).close();
                frames(bus, inbox, 2);
                threads.getCurrentThreadAllocatedBytes();

                long before = threads.getCurrentThreadAllocatedBytes();
                frames(bus, inbox, Ping.HOT);
                long allocated = threads.getCurrentThreadAllocatedBytes() - before;
                System.out.println(allocated + " bytes");
            }
        }

        private static void frames(Bus bus, Inbox inbox, int count) {
            for (int i = 0; i < count; i++) {
                bus.post(CROWDED);
                bus.post(DESERTED);
                inbox.drain();
            }
        }
    }
}
