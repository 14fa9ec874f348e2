package io.tickbus.aeron;

import static io.tickbus.aeron.PeerEvent.Kind.LEFT;
import static org.assertj.core.api.Assertions.assertThat;

import io.aeron.driver.MediaDriver;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.aeron.internal.transport.Address;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Holds the bytes of version 2 still, by the conversations in the folder of that name. */
class WireVersion2Test extends BridgeFixture {
    private static final Topic<String> TEXT = Topic.of("test.wire.text", String.class);

    private final String address = Way.UDP.freeAddress();

    private static void play(String conversation, RawPeer raw) throws Exception {
        int got = 0;
        for (String line : Files.readAllLines(Path.of("src", "test", "resources", "version-2", conversation))) {
            String frame = line.replaceAll("[<> ]", "");
            if (line.startsWith(">")) {
                raw.send(frame.replace("WAYBACK", raw.wayBack()));
            } else if (line.startsWith("<")) {
                assertThat(raw.awaitFrame(got++)).matches(frame.replace("ANYBACK", "(..){6,7}"));
            }
        }
        assertThat(got).isPositive();
    }

    @Test
    void listenerSpeaksAsDocumented() throws Exception {
        CompletableFuture<Bridge> self = new CompletableFuture<>();
        Node server = node(
                "server",
                bridge -> bridge.send(Level.TOPIC)
                        .receive(Level.TOPIC)
                        .receive(
                                TEXT,
                                (peer, m) ->
                                        !m.value().equals("no") || !self.join().kick(peer, "rude"))
                        .admit((name, ticket) -> ticket.equals("key"))
                        .peerTimeout(Duration.ofSeconds(100))
                        .listen(address));
        self.complete(server.bridge);
        Level.retain(server.bus, 3, 5);
        try (Node earlier =
                joined("ada", bridge -> bridge.send(Level.TOPIC).ticket("key").connect(address))) {
            Level.retain(earlier.bus, 4, 7);
        }

        play("listener.txt", closing(new RawPeer(clientOf(new MediaDriver.Context()), address)));

        assertThat(server.seen(TEXT)).extracting(Message::value).containsExactly("hi");
    }

    @Test
    void connectorSpeaksAsDocumented() throws Exception {
        Node ada = node(
                "ada",
                bridge -> bridge.send(Level.TOPIC)
                        .receive(Level.TOPIC)
                        .ticket("key")
                        .connect(address));
        Level.retain(ada.bus, 4, 8);

        play("connector.txt", closing(new RawPeer(clientOf(new MediaDriver.Context()), (Address.Udp)
                Address.parse(address, false))));

        assertThat(ada.awaitEvent("server", LEFT).reason()).isEqualTo("rude");
        assertThat(Level.retainedOn(ada.bus)).containsExactly("4=8", "3=5", "5=9");
    }
}
