package io.tickbus.aeron;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.record.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the two sides retain after a restart or a load. */
class RejoiningTest extends BridgeFixture {
    private final String address = Way.IPC.freeAddress();

    private Node server(String name) {
        return node(name, bridge -> mirror(bridge).listen(address));
    }

    private Node player(String name) throws InterruptedException {
        return joined(name, bridge -> mirror(bridge).connect(address));
    }

    @Test
    void connectorThatRestartsGetsItsOwnValuesBack() throws Exception {
        Node server = server("server");
        Level.retain(server.bus, 1, 10);
        Node ada = player("ada");
        Level.retain(ada.bus, 2, 20);
        Level.retainUntargeted(ada.bus, 30);
        ada.close();

        Node again = player("ada");
        server.reach(again);
        assertThat(Level.retainedOn(again.bus)).containsExactly("1=10", "2=20", "all=30");
        again.reach(server);
        assertThat(server.levelsSeen()).containsExactly(10, 20, 30);
    }

    @Test
    void valueThatComesBackUndoesNoNewerOne() throws Exception {
        Node server = server("server");
        Node ada = player("ada");
        Level.retain(ada.bus, 1, 10);
        ada.bridge.close();
        Level.retain(ada.bus, 1, 11);

        Waits.forPeers(closing(mirror(Bridge.of(ada.bus, "ada")).connect(address)), 1);
        ada.reach(server);
        server.reach(ada);

        assertThat(ada.levelsSeen()).containsExactly(10, 11);
        assertThat(Level.retainedOn(server.bus)).containsExactly("1=11");
    }

    /** A stand-in for the game's thread: it posts just when each returned value has been let in. */
    @Test
    void postThatJustPrecedesAReturnedValueStillWins() throws Exception {
        Node server = server("server");
        Node ada = player("ada");
        IntStream.rangeClosed(1, 3).forEach(target -> Level.retain(ada.bus, target, 10));
        ada.close();

        Bus bus = closing(Bus.create());
        closing(mirror(Bridge.of(bus, "ada"))
                .receive(Level.TOPIC, (peer, old) -> {
                    if (old.target() == 1) {
                        Level.retain(bus, 1, 11);
                    } else if (old.target() == 2) {
                        bus.forget(Level.TOPIC, 2);
                    }
                    return true;
                })
                .connect(address));

        server.awaitLevels("1=11", "3=10");
        Waits.until(() -> Level.retainedOn(bus).equals(List.of("3=10", "1=11")), () -> Level.retainedOn(bus));
        assertThat(server.levelsSeen()).containsExactly(10, 10, 10, 11);
    }

    @ParameterizedTest
    @ValueSource(strings = {"server", "renamed"})
    void nothingStaysOnAConnectorThatARestartedListenerNoLongerHas(String name) throws Exception {
        Node server = server("server");
        Level.retain(server.bus, 1, 10);
        Level.retainUntargeted(server.bus, 20);
        Node ada = player("ada");
        Level.retain(ada.bus, 7, 70);
        ada.awaitLevels("1=10", "all=20", "7=70");
        server.close();

        Node restarted = server(name);
        Waits.forPeers(restarted.bridge, 1);
        restarted.reach(ada);
        ada.reach(restarted);

        assertThat(Level.retainedOn(ada.bus)).containsExactly("7=70");
        assertThat(Level.retainedOn(restarted.bus)).containsExactly("7=70");
    }

    @ParameterizedTest
    @ValueSource(strings = {"listener", "connector"})
    void allAgreeAfterALoad(String where) throws Exception {
        Node server = server("server");
        Node ada = player("ada");
        Node bob = player("bob");
        Level.retain(server.bus, 1, 10);
        Level.retain(ada.bus, 2, 20);
        Level.retain(bob.bus, 3, 30);
        Node loader = where.equals("listener") ? server : ada;
        loader.awaitLevels("1=10", "2=20", "3=30");
        ByteArrayOutputStream save = new ByteArrayOutputStream();
        Snapshot.write(save, loader.bus);
        Level.retain(bob.bus, 4, 40);
        bob.reach(ada);

        Snapshot.read(new ByteArrayInputStream(save.toByteArray()), loader.bus);

        for (Node node : List.of(server, ada, bob)) {
            loader.reach(node);
            assertThat(Level.retainedOn(node.bus)).containsExactlyInAnyOrder("1=10", "2=20", "3=30");
        }
    }
}
