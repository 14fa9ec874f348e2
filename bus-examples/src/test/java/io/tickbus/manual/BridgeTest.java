package io.tickbus.manual;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.aeron.Bridge;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class BridgeTest {
    private static final Topic<Void> MOVED = Topic.named("manual.bridge.moved");
    private static final Topic<Void> KEY = Topic.named("manual.bridge.key");
    private static final Topic<Void> HAND = Topic.named("manual.bridge.hand");
    private static final Topic<Void> PLAY = Topic.named("manual.bridge.play");

    @Test
    void serverKeepsEachPlayerToTheirSeat() throws Exception {
        String address = "ipc:manual-" + UUID.randomUUID();
        Map<String, String> tickets = Map.of("ada", "apple", "bob", "banana");
        Map<String, Long> seats = Map.of("ada", 1L, "bob", 2L);
        try (Bus world = Bus.create();
                Bus view = Bus.create()) {
            world.begin(HAND).to(2).retain().post();
            world.begin(HAND).to(1).retain().post();
            CompletableFuture<Message<Void>> hand = view.startWorker("screen").next(HAND);
            CompletableFuture<Message<Void>> played = world.startWorker("logic").next(PLAY);

            // @start region=server
            Bridge server = Bridge.of(world, "server")
                    .admit((name, ticket) -> ticket.equals(tickets.get(name)))
                    .send(HAND, (peer, m) -> m.target() == seats.get(peer))
                    .receive(PLAY, (peer, m) -> m.target() == seats.get(peer))
                    .listen(address);
            Bridge client = Bridge.of(view, "ada")
                    .ticket("apple")
                    .receive(HAND)
                    .send(PLAY)
                    .connect(address);
            // @end

            try (server;
                    client) {
                assertThat(hand.get(60, SECONDS).target()).isEqualTo(1);
                view.begin(PLAY).to(2).post();
                view.begin(PLAY).to(1).post();
                assertThat(played.get(60, SECONDS).target()).isEqualTo(1);
            }
        }
    }

    @Test
    void twoLinesJoinTwoBuses() throws Exception {
        String address = "ipc:manual-" + UUID.randomUUID();
        try (Bus world = Bus.create();
                Bus view = Bus.create()) {
            world.startWorker("logic").subscribe(KEY, key -> world.post(MOVED));
            CompletableFuture<Message<Void>> moved = view.startWorker("screen").next(MOVED);

            // @start region=bridge
            Bridge server = Bridge.of(world, "server").send(MOVED).receive(KEY).listen(address);
            Bridge client = Bridge.of(view, "ada").send(KEY).receive(MOVED).connect(address);
            // @end

            try (server;
                    client) {
                assertThat(client.awaitPeers(1, 60, SECONDS)).isTrue();
                view.post(KEY);
                assertThat(moved.get(60, SECONDS).origin()).isEqualTo("server");
            }
        }
    }
}
