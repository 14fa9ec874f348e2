package io.tickbus.aeron;

import static io.tickbus.aeron.PeerEvent.Kind.JOINED;
import static org.assertj.core.api.Assertions.assertThat;

import io.aeron.Aeron;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ext.DebugReceiveChannelEndpoint;
import io.aeron.driver.ext.RandomLossGenerator;
import io.aeron.driver.status.SystemCounterDescriptor;
import io.tickbus.Message;
import io.tickbus.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class OrderTest extends BridgeFixture {
    private static final int MILLION = 1_000_000;
    private static final Topic<String> TEXT = Topic.of("test.text", String.class);

    @OnBothWays
    void millionMessagesArriveOnceEachAndInOrder(Way way) throws Exception {
        String address = way.freeAddress();
        crossMillion(
                node("server", bridge -> bridge.send(Numbered.TOPIC).listen(address)),
                node("ada", bridge -> bridge.receive(Numbered.TOPIC).connect(address)));
    }

    @Test
    void millionMessagesArriveThroughTenPercentLoss() throws Exception {
        String address = Way.UDP.freeAddress();
        Aeron servers = clientOf(lossy(1));
        Aeron adas = clientOf(lossy(2));
        crossMillion(
                node(
                        "server",
                        bridge -> bridge.aeron(servers).send(Numbered.TOPIC).listen(address)),
                node("ada", bridge -> bridge.aeron(adas).receive(Numbered.TOPIC).connect(address)));
        assertThat(servers.countersReader().getCounterValue(SystemCounterDescriptor.RETRANSMITS_SENT.id()))
                .isGreaterThan(10);
    }

    @Test
    void millionMessagesCrossSharedMemoryOnTheUsersDriver() throws Exception {
        String address = Way.IPC.freeAddress();
        Aeron client = clientOf(new MediaDriver.Context());
        Node server = node(
                "server", bridge -> bridge.aeron(client).send(Numbered.TOPIC).listen(address));
        crossMillion(
                server,
                node(
                        "ada",
                        bridge -> bridge.aeron(client).receive(Numbered.TOPIC).connect(address)));
        server.close();
        assertThat(client.isClosed()).isFalse();
    }

    /** Loses a tenth of the data that comes in, and of the requests and acknowledgements that go out. */
    private static MediaDriver.Context lossy(long seed) {
        return new MediaDriver.Context()
                .receiveChannelEndpointSupplier(
                        (channel, dispatcher, status, context) -> new DebugReceiveChannelEndpoint(
                                channel,
                                dispatcher,
                                status,
                                context,
                                new RandomLossGenerator(0.1, seed),
                                new RandomLossGenerator(0.1, seed + 100)));
    }

    private static void crossMillion(Node sender, Node receiver) throws Exception {
        Waits.forPeers(sender.bridge, 1);
        Numbered.post(sender.bus, 1, 0, MILLION);
        receiver.awaitNumbered(1, MILLION);
        assertThat(receiver.events).containsExactly(new PeerEvent("server", JOINED, ""));
        Waits.until(() -> receiver.bridge.stats().received() == MILLION, receiver.bridge::stats);
        Waits.until(() -> sender.bridge.stats().sent() == MILLION, sender.bridge::stats);
        assertThat(receiver.bridge.stats().bytesReceived())
                .isEqualTo(sender.bridge.stats().bytesSent())
                .isGreaterThan(MILLION);
    }

    @OnBothWays
    void everyoneGetsEverythingOnceAndNothingEchoes(Way way) throws Exception {
        int count = 100_000;
        String address = way.freeAddress();
        List<Node> nodes = new ArrayList<>();
        nodes.add(node("server", bridge -> both(bridge).listen(address)));
        for (String name : List.of("ada", "bob", "cy")) {
            nodes.add(node(name, bridge -> both(bridge).connect(address)));
        }
        Waits.forPeers(nodes.get(0).bridge, 3);
        assertThat(nodes.get(0).bridge.peers()).containsExactlyInAnyOrder("ada", "bob", "cy");

        List<Callable<Void>> writers = new ArrayList<>();
        for (Node node : nodes) {
            writers.add(() -> {
                Numbered.post(node.bus, nodes.indexOf(node), 0, count);
                return null;
            });
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        closing(threads::shutdownNow);
        for (Future<Void> writer : threads.invokeAll(writers)) {
            writer.get();
        }
        for (Node node : nodes) {
            for (int writer = 0; writer < nodes.size(); writer++) {
                node.awaitNumbered(writer, count);
            }
        }

        // An echo would be ahead of the listener's goodbye.
        nodes.get(0).bridge.close();
        for (Node node : nodes.subList(1, nodes.size())) {
            node.awaitEvent("server", PeerEvent.Kind.LEFT);
            assertThat(node.bridge.stats().received()).isEqualTo(3L * count);
            assertThat(node.bridge.stats().sent()).isEqualTo(count);
        }
    }

    private static Bridge.Builder both(Bridge.Builder bridge) {
        return bridge.send(Numbered.TOPIC).receive(Numbered.TOPIC);
    }

    @OnBothWays
    void connectorMayStartFirstAndOnlyWhatIsReceivedTravels(Way way) throws Exception {
        String address = way.freeAddress();
        Node ada = node("ada", bridge -> bridge.send(Numbered.TOPIC, TEXT).connect(address));
        Node server = node("server", bridge -> bridge.receive(TEXT, Level.TOPIC).listen(address));
        Waits.forPeers(server.bridge, 1);
        String several = "é".repeat(40_000);

        Numbered.post(ada.bus, 1, 0, 100);
        Level.retain(ada.bus, 1, 1);
        ada.bus.post(TEXT, "before");
        ada.bus.post(TEXT, several);
        ada.bus.post(TEXT, "after");

        List<Message<?>> got = server.awaitOthers(4);
        assertThat(got.stream().<Object>map(Message::value))
                .containsExactly(new PeerEvent("ada", JOINED, ""), "before", several, "after");
        assertThat(got.stream().map(Message::origin)).containsExactly(null, "ada", "ada", "ada");
        assertThat(server.count(1)).isZero();
        ada.bridge.close();
        assertThat(ada.bridge.stats().sent()).isEqualTo(3);
    }

    @Test
    void messagePastTheLimitIsReportedAndLostOnlyWithALeft() throws Exception {
        String address = Way.IPC.freeAddress();
        Node server = node("server", bridge -> bridge.send(TEXT).listen(address));
        Node ada = node("ada", bridge -> bridge.receive(TEXT).connect(address));
        Waits.forPeers(server.bridge, 1);

        server.bus.post(TEXT, "before");
        server.bus.post(TEXT, "x".repeat(4 << 20));

        assertThat(ada.awaitEvent("server", PeerEvent.Kind.LEFT).reason()).contains("test.text", "4194304");
        assertThat(ada.others.get(1).value()).isEqualTo("before");
        Waits.until(() -> !server.failures.isEmpty(), () -> server.events);
        assertThat(server.failures.get(0)).hasMessageContaining("test.text");
        assertThat(server.failures.get(0).handler()).isSameAs(server.bridge);

        Waits.forPeers(ada.bridge, 1);
        server.bus.post(TEXT, "after");
        assertThat(ada.awaitOthers(5).get(4).value()).isEqualTo("after");
    }
}
