package io.tickbus.aeron;

import static io.tickbus.aeron.PeerEvent.Kind.JOINED;
import static io.tickbus.aeron.PeerEvent.Kind.LEFT;
import static io.tickbus.aeron.PeerEvent.Kind.REFUSED;
import static org.assertj.core.api.Assertions.assertThat;

import io.aeron.Aeron;
import io.aeron.driver.MediaDriver;
import io.tickbus.Bus;
import io.tickbus.EnumField;
import io.tickbus.FloatField;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.Worker;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VersionsTest extends BridgeFixture {
    private final String address = Way.UDP.freeAddress();

    interface Unit {
        Topic<Unit> TOPIC = Topic.named("test.unit");
        IntField<Unit> HEALTH = TOPIC.intField("health");
        LongField<Unit> OLD = TOPIC.longField("old");
        EnumField<Unit, Mood> MOOD = TOPIC.enumField("mood", Mood.class);

        enum Mood {
            CALM,
            ANGRY
        }
    }

    /** The next build of the game, whose declarations need a JVM of their own. */
    static final class NextBuild {
        enum Temper {
            ANGRY,
            BORED,
            CALM
        }

        public static void main(String[] arguments) throws IOException {
            Topic<Object> topic = Topic.named("test.unit");
            EnumField<Object, Temper> mood = topic.enumField("mood", Temper.class);
            FloatField<Object> added = topic.floatField("added");
            Bus bus = Bus.create();
            Worker worker = bus.startWorker("main");
            worker.subscribe(Bridge.EVENTS, event -> System.out.println(event.value()));
            Bridge.Builder settings = Bridge.of(bus, "next");
            if (arguments[1].equals("fits")) {
                IntField<Object> health = topic.intField("health");
                bus.begin(topic)
                        .set(health, 7)
                        .set(added, 1.5f)
                        .set(mood, Temper.CALM)
                        .retain()
                        .post();
                worker.subscribe(
                        topic,
                        m -> System.out.println(
                                "from " + m.origin() + ": " + m.get(health) + " " + m.get(added) + " " + m.get(mood)));
                settings.send(topic).receive(topic);
            } else {
                topic.floatField("health");
                settings = arguments[1].equals("sends") ? settings.send(topic) : settings.receive(topic);
            }
            try (Bridge bridge = settings.connect(arguments[0])) {
                Child.awaitParentsEnd();
            }
        }
    }

    private Node server() {
        return node(
                "server", bridge -> bridge.send(Unit.TOPIC).receive(Unit.TOPIC).listen(address));
    }

    @Test
    void fieldsAndConstantsMatchByName() throws Exception {
        Node server = server();
        Child next = closing(new Child(Child.FLAG, NextBuild.class, address, "fits"));

        Message<Unit> theirs = server.awaitOthers(2).get(1).as(Unit.TOPIC);
        assertThat(theirs.get(Unit.HEALTH)).isEqualTo(7);
        assertThat(theirs.get(Unit.OLD)).isZero();
        assertThat(theirs.get(Unit.MOOD)).isEqualTo(Unit.Mood.CALM);

        server.bus
                .begin(Unit.TOPIC)
                .set(Unit.HEALTH, 9)
                .set(Unit.OLD, 5)
                .set(Unit.MOOD, Unit.Mood.ANGRY)
                .post();
        assertThat(next.awaitLine("from server")).isEqualTo("from server: 9 0.0 ANGRY");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sends", "receives"})
    void clashOfTypesIsRefusedByNameOnBothSides(String direction) throws Exception {
        Node server = server();
        Child next = closing(new Child(Child.FLAG, NextBuild.class, address, direction));

        assertThat(server.awaitEvent("next", REFUSED).reason()).contains("test.unit", "health", "int", "float");
        assertThat(next.awaitLine("\"server\" REFUSED")).contains("test.unit", "health", "int", "float");
        assertThat(server.eventsOf("next", JOINED)).isEmpty();
        assertThat(next.lines).hasSize(1);
    }

    @Test
    void peerPastTheLimitIsRefused() throws Exception {
        String at = Way.IPC.freeAddress();
        Aeron client = clientOf(new MediaDriver.Context());
        Node server = node(
                "server",
                bridge -> bridge.aeron(client)
                        .receive(Level.TOPIC)
                        .peerTimeout(Duration.ofHours(1))
                        .listen(at));
        for (int count = 1; count <= 129; count++) {
            Waits.forPeers(server.bridge, count - 1);
            closing(new RawPeer(client, at)).join("peer " + count);
        }

        assertThat(server.awaitEvent("peer 129", REFUSED).reason()).contains("128 peers");
        assertThat(server.bridge.peers()).hasSize(128);
    }

    @OnBothWays
    void nameInUseIsRefusedOnBothSidesUntilItIsFree(Way way) throws Exception {
        String at = way.freeAddress();
        Node server = node("server", bridge -> bridge.listen(at));
        Node first = node("ada", bridge -> bridge.connect(at));
        Waits.forPeers(server.bridge, 1);
        Node second = node("ada", bridge -> bridge.connect(at));
        Node usurper = node("server", bridge -> bridge.connect(at));

        assertThat(second.awaitEvent("server", REFUSED).reason()).contains("\"ada\" is in use");
        assertThat(server.awaitEvent("ada", REFUSED).reason()).contains("\"ada\" is in use");
        assertThat(usurper.awaitEvent("server", REFUSED).reason()).contains("\"server\" is in use");
        assertThat(first.eventsOf("server", LEFT)).isEmpty();

        first.close();
        second.awaitEvent("server", JOINED);
        assertThat(usurper.events).hasSize(1);
        assertThat(server.eventsOf("server", REFUSED)).hasSize(1);
    }
}
