package io.tickbus.aeron;

import static io.tickbus.aeron.PeerEvent.Kind.JOINED;
import static io.tickbus.aeron.PeerEvent.Kind.LEFT;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Topic;
import io.tickbus.Worker;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SlowPeerTest extends BridgeFixture {
    private static final Topic<Object> WIDE = Topic.named("test.wide");
    private static final int WIDE_BYTES = 65;

    static {
        for (int field = 0; field < 8; field++) {
            WIDE.doubleField("field" + field);
        }
    }

    private static void postWide(Bus bus, int bytes) throws InterruptedException {
        for (int count = 0; count < bytes / WIDE_BYTES; count++) {
            assertThat(bus.begin(WIDE).tryPost(Waits.SECONDS, TimeUnit.SECONDS)).isTrue();
        }
    }

    @OnBothWays
    void slowPeerIsDroppedAndNamedWhileTheOthersLoseNothing(Way way) throws Exception {
        String address = way.freeAddress();
        Node server = node(
                "server",
                bridge -> bridge.send(Numbered.TOPIC)
                        .peerTimeout(Duration.ofSeconds(3))
                        .listen(address));
        Node ada = node("ada", bridge -> bridge.receive(Numbered.TOPIC).connect(address));
        Node slow = node("slow", bridge -> bridge.receive(Numbered.TOPIC).connect(address));
        Inbox neverDrained = slow.bus.openInbox("stuck");
        Waits.forPeers(server.bridge, 2);

        Numbered.post(server.bus, 1, 0, 1_000_000);
        ada.awaitNumbered(1, 1_000_000);

        assertThat(server.awaitEvent("slow", LEFT).reason()).contains("\"slow\" fell too far behind");
        slow.awaitEvent("server", LEFT);
        assertThat(server.bridge.peers()).containsExactly("ada");
        Numbered.post(server.bus, 1, 1_000_000, 1_000_010);
        ada.awaitNumbered(1, 1_000_010);
        assertThat(ada.eventsOf("server", LEFT)).isEmpty();

        neverDrained.close();
        Waits.forPeers(server.bridge, 2);
    }

    @Test
    void queueOfAPeerIsBoundedWhateverTheTimeout() throws Exception {
        String address = Way.IPC.freeAddress();
        Node server = node(
                "server",
                bridge -> bridge.send(WIDE).peerTimeout(Duration.ofHours(1)).listen(address));
        Node slow = node(
                "slow",
                Bus.builder().capacity(8),
                bridge -> bridge.receive(WIDE).connect(address));
        closing(slow.bus.openInbox("stuck"));
        Waits.forPeers(server.bridge, 1);

        postWide(server.bus, 70 << 20);

        assertThat(server.awaitEvent("slow", LEFT).reason()).contains("too far behind");
        Waits.until(() -> server.bridge.stats().bytesQueued() < 1000, server.bridge::stats);
    }

    @Tag("long")
    @OnBothWays
    void floodIsSlowedToThePaceOfAPeerThatKeepsReading(Way way) throws Exception {
        int bytes = 300 << 20;
        String address = way.freeAddress();
        Node server = node("server", bridge -> bridge.send(WIDE).listen(address));
        Node ada = node(
                "ada",
                Bus.builder().capacity(1024),
                bridge -> bridge.receive(WIDE).connect(address));
        Worker slow = ada.bus.startWorker("slow");
        slow.subscribe(WIDE, message -> {});
        slow.afterDrain(() -> LockSupport.parkNanos(500_000));
        Waits.forPeers(server.bridge, 1);

        postWide(server.bus, bytes);

        Waits.until(() -> ada.bridge.stats().received() == bytes / WIDE_BYTES, () -> server.events);
        assertThat(server.eventsOf("ada", LEFT)).isEmpty();
    }

    @OnBothWays
    void fullBusLosesNothingAndLeavesItsGameRoom(Way way) throws Exception {
        int count = 300_000;
        String address = way.freeAddress();
        Node server = node("server", bridge -> bridge.send(Numbered.TOPIC).listen(address));
        Node ada = node(
                "ada",
                Bus.builder().capacity(256).maxCapacity(256),
                bridge -> bridge.receive(Numbered.TOPIC).connect(address));
        Inbox game = ada.bus.openInbox("game");
        Waits.forPeers(server.bridge, 1);

        Numbered.post(server.bus, 1, 0, count);
        Waits.until(() -> game.backlog() >= 128 && server.bridge.stats().bytesQueued() > 0, server.bridge::stats);
        Numbered.post(ada.bus, 2, 0, 100);
        assertThat(ada.count(1)).isBetween(127L, 128L);

        game.close();
        ada.awaitNumbered(1, count);
        assertThat(ada.events).containsExactly(new PeerEvent("server", JOINED, ""));
    }

    @Test
    void fullBusIsNotTakenForASilentPeer() throws Exception {
        String address = Way.UDP.freeAddress();
        Duration timeout = Duration.ofSeconds(2);
        Node server = node(
                "server",
                bridge -> bridge.send(Numbered.TOPIC).peerTimeout(timeout).listen(address));
        Node ada = node(
                "ada",
                bridge -> bridge.receive(Numbered.TOPIC).peerTimeout(timeout).connect(address));
        Inbox game = ada.bus.openInbox("game");
        Waits.forPeers(server.bridge, 1);

        Numbered.post(server.bus, 1, 0, 100_000);
        Thread.sleep(timeout.toMillis() + 1000);

        game.close();
        ada.awaitNumbered(1, 100_000);
        assertThat(ada.eventsOf("server", LEFT)).isEmpty();
        assertThat(server.eventsOf("ada", LEFT)).isEmpty();
    }
}
