package io.tickbus.aeron;

import static io.tickbus.aeron.PeerEvent.Kind.LEFT;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Bridges over UDP that have had nothing to do, and so wait on their sockets. */
class QuietTest extends BridgeFixture {
    private final String address = Way.UDP.freeAddress();

    /** Waits until the only bridge so far sleeps, and returns its thread. */
    private static Thread awaitFirstSleeper() throws InterruptedException {
        awaitSleepers(1);
        return bridgeThreads().stream()
                .filter(thread -> !thread.getName().endsWith("-waker"))
                .findAny()
                .orElseThrow();
    }

    /** Looks for twice as long as a bridge takes to fall asleep. */
    private static void assertStaysAwake(Thread thread) throws InterruptedException {
        for (int look = 0; look < 50; look++) {
            Thread.sleep(10);
            assertThat(sleeps(thread)).as("asleep").isFalse();
        }
    }

    @Test
    void theyJoinRelayKickAndClose() throws Exception {
        Node server = node("server", bridge -> mirror(bridge).listen(address));
        Level.retain(server.bus, 1, 7);
        awaitSleepers(1);
        Node ada = joined("ada", bridge -> mirror(bridge).connect(address));
        Node bob = joined("bob", bridge -> mirror(bridge).connect(address));
        awaitSleepers(3);

        ada.reach(bob);
        assertThat(bob.levelsSeen()).containsExactly(7);
        awaitSleepers(3);
        assertThat(server.bridge.kick("bob", "away")).isTrue();
        assertThat(bob.awaitEvent("server", LEFT).reason()).isEqualTo("away");
        awaitSleepers(3);
        ada.bus.close();
        server.awaitEvent("ada", LEFT);
        server.bridge.close();
        bob.bridge.close();

        Waits.until(() -> bridgeThreads().isEmpty(), BridgeFixture::bridgeThreads);
        assertThat(server.failures).isEmpty();
    }

    @Test
    void connectorFindsAListenerThatStartsOrRestartsLater() throws Exception {
        Node ada = node("ada", bridge -> mirror(bridge).connect(address));
        for (int life = 1; life <= 2; life++) {
            awaitSleepers(1);
            Node server = joined("server", bridge -> mirror(bridge).listen(address));
            server.reach(ada);
            server.close();
        }
        assertThat(ada.failures).isEmpty();
    }

    @Test
    void theyStillBeatForEachOther() throws Exception {
        Duration timeout = Duration.ofSeconds(2);
        Node server =
                node("server", bridge -> mirror(bridge).peerTimeout(timeout).listen(address));
        Node ada = joined("ada", bridge -> mirror(bridge).peerTimeout(timeout).connect(address));
        awaitSleepers(2);

        Thread.sleep(timeout.toMillis() * 3 / 2);

        ada.reach(server);
        assertThat(server.eventsOf("ada", LEFT)).isEmpty();
        assertThat(ada.eventsOf("server", LEFT)).isEmpty();
    }

    /** Only a timer makes it ask again. */
    @Test
    void oneThatMissesAPacketStaysAwakeToAskForIt() throws Exception {
        Node server = node("server", bridge -> bridge.receive(Numbered.TOPIC).listen(address));
        Thread pump = awaitFirstSleeper();
        LossyPath path = closing(new LossyPath(address));
        Node ada = joined("ada", bridge -> bridge.send(Numbered.TOPIC).connect(path.address()));
        awaitSleepers(2);

        path.loses = true;
        Numbered.post(ada.bus, 1, 0, 1);

        assertThat(path.missed.await(Waits.SECONDS, TimeUnit.SECONDS)).isTrue();
        assertStaysAwake(pump);
        path.loses = false;
        server.awaitNumbered(1, 1);
        awaitSleepers(2);
    }

    /** A drain wakes nobody. */
    @Test
    void oneWhoseBusIsFullStaysAwakeForRoom() throws Exception {
        Node server = node(
                "server",
                Bus.builder().capacity(64),
                bridge -> bridge.receive(Numbered.TOPIC).listen(address));
        Thread pump = awaitFirstSleeper();
        Inbox slow = server.bus.openInbox("slow");
        Node ada = joined("ada", bridge -> bridge.send(Numbered.TOPIC).connect(address));
        Numbered.post(ada.bus, 1, 0, 500);
        Waits.until(() -> slow.backlog() >= 64, slow::backlog);

        assertStaysAwake(pump);

        slow.close();
        server.awaitNumbered(1, 500);
        awaitSleepers(2);
    }
}
