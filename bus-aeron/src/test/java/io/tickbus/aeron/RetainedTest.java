package io.tickbus.aeron;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Message;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RetainedTest extends BridgeFixture {
    private final String address = Way.IPC.freeAddress();

    @Test
    void retainedValuesComeFirstAndMarksAndForgetsCross() throws Exception {
        Node server = node("server", bridge -> bridge.send(Level.TOPIC).listen(address));
        Level.retain(server.bus, 1, 10);
        Level.retain(server.bus, 2, 20);
        Level.retain(server.bus, 1, 11);
        Node ada = node("ada", bridge -> bridge.receive(Level.TOPIC).connect(address));
        Waits.forPeers(ada.bridge, 1);

        server.bus.forget(Level.TOPIC, 2);
        Level.retain(server.bus, 3, 30);
        server.bus.begin(Level.TOPIC).to(4).set(Level.VALUE, 40).post();

        assertThat(values(ada.awaitOthers(5))).containsExactly(20, 11, 30, 40);
        assertThat(Level.retainedOn(ada.bus)).containsExactly("1=11", "3=30");
        server.bus.forget(Level.TOPIC);
        awaitRetained(ada);
    }

    @Test
    void peerThatJoinsAmidChangesGetsNoGapAndNoRepeat() throws Exception {
        Node server = node("server", bridge -> bridge.send(Level.TOPIC).listen(address));
        Level.retain(server.bus, 1, 0);
        Node ada = node("ada", bridge -> bridge.receive(Level.TOPIC).connect(address));
        int last = 0;
        for (int sinceJoining = 0; sinceJoining < 200; Thread.sleep(1)) {
            Level.retain(server.bus, 1, ++last);
            sinceJoining += server.bridge.peers().size();
        }

        int first = values(ada.awaitOthers(2)).get(0);
        assertThat(values(ada.awaitOthers(last - first + 2)))
                .isEqualTo(IntStream.rangeClosed(first, last).boxed().toList());
    }

    @Test
    void listenerPassesAPeersValuesOnToALaterOne() throws Exception {
        Node server = node(
                "server",
                bridge -> bridge.send(Level.TOPIC).receive(Level.TOPIC).listen(address));
        Node ada = node("ada", bridge -> bridge.send(Level.TOPIC).connect(address));
        Level.retain(ada.bus, 1, 10);
        awaitRetained(server, "1=10");

        Node bob = node("bob", bridge -> bridge.receive(Level.TOPIC).connect(address));
        awaitRetained(bob, "1=10");
        ada.bus.forget(Level.TOPIC, 1);
        awaitRetained(bob);
    }

    @Test
    void connectorThatComesBackKeepsNoValueThatWasForgottenMeanwhile() throws Exception {
        Node server = node("server", bridge -> bridge.send(Level.TOPIC).listen(address));
        Level.retain(server.bus, 1, 10);
        Level.retain(server.bus, 2, 20);
        Node ada = node("ada", bridge -> bridge.receive(Level.TOPIC).connect(address));
        awaitRetained(ada, "1=10", "2=20");
        ada.bridge.close();

        Level.retain(ada.bus, 7, 70);
        server.bus.forget(Level.TOPIC, 1);
        Level.retain(server.bus, 2, 21);
        closing(Bridge.of(ada.bus, "ada").receive(Level.TOPIC).connect(address));

        awaitRetained(ada, "7=70", "2=21");
    }

    private static List<Integer> values(List<Message<?>> messages) {
        return messages.stream()
                .filter(message -> message.is(Level.TOPIC))
                .map(message -> message.as(Level.TOPIC).get(Level.VALUE))
                .toList();
    }

    private static void awaitRetained(Node node, String... values) throws InterruptedException {
        Waits.until(() -> Level.retainedOn(node.bus).equals(List.of(values)), () -> Level.retainedOn(node.bus));
    }
}
