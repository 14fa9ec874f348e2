package io.tickbus.manual;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.aeron.Bridge;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class BridgeTest {
    private static final Topic<Void> MOVED = Topic.named("manual.bridge.moved");
    private static final Topic<Void> KEY = Topic.named("manual.bridge.key");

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
