package io.tickbus.aeron;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.ObjectField;
import io.tickbus.Topic;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** How peers share a bus with each other and with its game. */
class SharingTest extends BridgeFixture {
    private static final int CAPACITY = 64;
    private static final int FRAMES = 100;
    private static final Topic<String> TEXT = Topic.of("test.sharing.a.rather.long.topic.name", String.class);

    private static final Topic<Object> HALVES = Topic.named("test.sharing.halves");
    private static final ObjectField<Object, byte[]> FIRST = HALVES.objectField("first", byte[].class);
    private static final ObjectField<Object, byte[]> SECOND = HALVES.objectField("second", byte[].class);

    private final String address = Way.IPC.freeAddress();

    @Test
    void peerThatFloodsDoesNotTakeAllTheRoomFromALaterOne() throws Exception {
        Node server = node(
                "server",
                Bus.builder().capacity(CAPACITY),
                bridge -> bridge.receive(Numbered.TOPIC).listen(address));
        Inbox game = server.bus.openInbox("game");
        Node ada = node("ada", bridge -> bridge.send(Numbered.TOPIC).connect(address));
        Waits.forPeers(server.bridge, 1);
        Node bob = node("bob", bridge -> bridge.send(Numbered.TOPIC).connect(address));
        Waits.forPeers(server.bridge, 2);
        int count = 2 * CAPACITY * FRAMES;
        Numbered.post(ada.bus, 1, 0, count);
        Numbered.post(bob.bus, 2, 0, count);
        Waits.until(() -> ada.bridge.stats().sent() + bob.bridge.stats().sent() == 2L * count, server.bridge::stats);

        for (int frame = 0; frame < FRAMES; frame++) {
            Waits.until(() -> game.backlog() >= CAPACITY, server.bridge::stats);
            game.drain();
        }
        long least = Math.min(server.count(1), server.count(2));
        game.close();

        assertThat(least).isGreaterThan(CAPACITY * FRAMES / 4);
    }

    @Test
    void peerLeavesTheGameRoomInAnInboxThatTakesOnlyItsTopic() throws Exception {
        Node server = node(
                "server",
                Bus.builder().capacity(CAPACITY).maxCapacity(CAPACITY),
                bridge -> bridge.receive(Numbered.TOPIC).listen(address));
        Inbox saver = server.bus.inbox("saver").only(Numbered.TOPIC).open();
        Node ada = node("ada", bridge -> bridge.send(Numbered.TOPIC).connect(address));
        Waits.forPeers(ada.bridge, 1);
        int count = 20 * CAPACITY;
        Numbered.post(ada.bus, 1, 0, count);
        Waits.until(() -> ada.bridge.stats().sent() == count, ada.bridge::stats);

        long most = 0;
        for (int taken = 0; taken < count / 2; taken += saver.drain(1)) {
            Waits.until(() -> saver.backlog() >= CAPACITY / 2, server.bridge::stats);
            most = Math.max(most, saver.backlog());
        }
        saver.close();

        assertThat(most).isEqualTo(CAPACITY / 2);
        server.awaitNumbered(1, count);
    }

    @Test
    void messageThatTheListenerCouldNotPassOnDropsItsSenderAndNobodyElse() throws Exception {
        Node server = node(
                "server", bridge -> bridge.send(TEXT, HALVES).receive(HALVES).listen(address));
        Node ada = node("ada", bridge -> bridge.send(HALVES).connect(address));
        Waits.forPeers(ada.bridge, 1);
        ada.bus.begin(HALVES).to(1).set(FIRST, new byte[1]).retain().post();
        // It fits a frame by itself, but not beside its topic's definition, which a latecomer needs.
        ada.bus
                .begin(HALVES)
                .set(FIRST, new byte[2 << 20])
                .set(SECOND, new byte[(2 << 20) + (128 << 10) - 40])
                .retain()
                .post();

        assertThat(server.awaitEvent("ada", PeerEvent.Kind.LEFT).reason()).contains("pass on", HALVES.name());

        Node bob = node("bob", bridge -> bridge.receive(TEXT, HALVES).connect(address));
        Waits.forPeers(bob.bridge, 1);
        server.bus.post(TEXT, "hello");
        Waits.until(
                () -> bob.others.stream().anyMatch(m -> m.is(TEXT) && m.value().equals("hello")), () -> bob.events);
        assertThat(server.eventsOf("bob", PeerEvent.Kind.LEFT)).isEmpty();
    }

    @Test
    void peersLeaveTheGameHalfOfTheRetainedKeys() throws Exception {
        Node server = node("server", bridge -> bridge.receive(Level.TOPIC).listen(address));
        Node ada = node("ada", bridge -> bridge.send(Level.TOPIC).connect(address));
        Waits.forPeers(ada.bridge, 1);
        int half = 1 << 19;
        for (int target = 0; target < half; target++) {
            assertThat(server.bus.begin(Level.TOPIC).to(target).retain().tryPost(Waits.SECONDS, TimeUnit.SECONDS))
                    .isTrue();
        }

        Level.retain(ada.bus, 0, 7);
        Waits.until(() -> server.bridge.stats().received() == 1, server.bridge::stats);
        Level.retain(ada.bus, half, 7);
        Waits.until(() -> ada.events.size() > 1 || server.bridge.stats().received() > 1, server.bridge::stats);

        assertThat(ada.events)
                .element(1)
                .extracting(PeerEvent::reason)
                .asString()
                .contains(String.valueOf(half));
    }
}
