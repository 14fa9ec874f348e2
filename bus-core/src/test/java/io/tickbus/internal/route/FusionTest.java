package io.tickbus.internal.route;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When a route is fused. Without this, every test of a hot topic could be passing on the plain loop. */
class FusionTest extends BusFixture {
    private Inbox inbox;

    @BeforeEach
    void noteWhetherEachCallIsFused() {
        inbox = bus.openInbox("game");
        inbox.subscribe(Ping.TOPIC, m -> heard.add(isCalledByFusion()));
    }

    private static boolean isCalledByFusion() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals("io.tickbus.Fusion")));
    }

    /** Returns how many of these pings were delivered before the first fused one, or -1 if none was fused. */
    private int unfusedOf(int pings, int pongsBetween) {
        heard.clear();
        for (int n = 0; n < pings; n++) {
            ping(n);
            for (int i = 0; i < pongsBetween; i++) {
                bus.post(Pong.TOPIC);
            }
            inbox.drain();
        }
        assertThat(heard).hasSize(pings);
        return heard.indexOf(true);
    }

    @Test
    void busyTopicIsFusedAfter128Messages() {
        assertThat(unfusedOf(200, 10)).isEqualTo(128);
    }

    @Test
    void rareTopicIsNeverFused() {
        assertThat(unfusedOf(300, 200)).isEqualTo(-1);
    }

    @Test
    void churnDoublesTheWait() {
        assertThat(unfusedOf(200, 0)).isEqualTo(128);

        inbox.subscribe(Ping.TOPIC, m -> {});

        assertThat(unfusedOf(300, 0)).isEqualTo(256);
    }
}
