package io.tickbus.aeron;

import static io.tickbus.aeron.PeerEvent.Kind.JOINED;
import static io.tickbus.aeron.PeerEvent.Kind.LEFT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.aeron.Aeron;
import io.aeron.driver.MediaDriver;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.record.Codecs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Objects on the bridge, and those that cannot cross. */
class ValuesTest extends BridgeFixture {
    private static final Topic<Runnable> TASK = Topic.of("test.values.task", Runnable.class);
    private static final Topic<String> TEXT = Topic.of("test.values.text", String.class);
    private static final Topic<Card> CARD = Topic.of("test.values.card", Card.class);
    private static final Topic<Moods> MOODS = Topic.of("test.values.moods", Moods.class);

    private static final Codecs SECRETS_BY_ID = Codecs.builder()
            .as(Secret.class, Integer.class, Secret::id, id -> new Secret(id, "?"))
            .build();

    private final String address = Way.UDP.freeAddress();

    /** Compared by identity, as a game's content is. */
    static final class Card {
        final int id;

        Card(int id) {
            this.id = id;
        }
    }

    enum Mood {
        CALM
    }

    record Moods(Set<Mood> all, Mood first) {}

    @ParameterizedTest
    @ValueSource(strings = {"listener", "connector"})
    void retainedValueThatCannotBeSentIsReportedOnceAndPeersJoinWithoutIt(String holder) throws Exception {
        Node server =
                node("server", bridge -> mirror(bridge).send(TASK).receive(TASK).listen(address));
        server.bridge.close();
        Level.retain(server.bus, 1, 10);
        server.bus.begin(TASK).value(() -> {}).retain().post();
        Level.retain(server.bus, 2, 20);
        boolean listens = holder.equals("listener");
        Bridge.Builder holding = mirror(Bridge.of(server.bus, "server")).send(TASK);
        closing(listens ? holding.listen(address) : holding.connect(address));

        for (String name : List.of("ada", "bob")) {
            Node peer = node(name, bridge -> {
                mirror(bridge).receive(TASK);
                return listens ? bridge.connect(address) : bridge.listen(address);
            });
            Waits.until(
                    () -> peer.events.size() > 1 || Level.retainedOn(peer.bus).size() == 2, () -> peer.events);
            assertThat(peer.events).allMatch(event -> event.kind() == JOINED);
            peer.close();
        }
        assertThat(server.failures).singleElement().asString().contains(TASK.name());
    }

    @Test
    void peersThatMissSuchAValueLeaveOnceAndThereIsOneReport() throws Exception {
        Node server = node("server", bridge -> mirror(bridge).send(TASK).listen(address));
        List<Node> peers = new ArrayList<>();
        for (String name : List.of("ada", "bob")) {
            peers.add(joined(name, bridge -> mirror(bridge).receive(TASK).connect(address)));
        }
        Node uninterested = joined("cy", bridge -> mirror(bridge).connect(address));

        server.bus.begin(TASK).value(() -> {}).retain().post();
        Level.retain(server.bus, 1, 10);

        for (Node peer : peers) {
            Waits.until(
                    () -> peer.events.size() > 3 || !Level.retainedOn(peer.bus).isEmpty(), () -> peer.events);
            server.reach(peer);
            assertThat(peer.events).extracting(PeerEvent::kind).containsExactly(JOINED, LEFT, JOINED);
        }
        assertThat(server.failures).hasSize(1);
        assertThat(uninterested.events).hasSize(1);
    }

    /** Version 1 does not say where the retained values end, so it takes a second try to know. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void retainedValueThatCannotBeReadDoesNotKeepItsPeerOut(int version) throws Exception {
        Node server = node("server", bridge -> bridge.receive(TEXT, Level.TOPIC).listen(address));
        Aeron client = clientOf(new MediaDriver.Context());
        String schema = RawPeer.text(TEXT.name()) + "01" + RawPeer.text("value") + "07" + RawPeer.text("String");
        String notAString = "01" + "10" + "0180";
        String values = "08" + "00" + RawPeer.sized(schema) + notAString + notAString + "00"
                + RawPeer.sized(RawPeer.LEVEL) + "01" + "13" + "02" + "14";
        RawPeer raw = closing(new RawPeer(client, address));
        String greeting = raw.hello("ada") + (version == 1 ? "" : RawPeer.version2("ada", ""));
        raw.send(greeting, RawPeer.OFFERED, RawPeer.ACCEPT, values);
        if (version == 1) {
            assertThat(server.awaitEvent("ada", LEFT).reason()).contains(TEXT.name());
            RawPeer again = closing(new RawPeer(client, address));
            again.send(greeting.replaceFirst(raw.wayBack(), again.wayBack()), RawPeer.OFFERED, RawPeer.ACCEPT, values);
        }

        server.awaitLevels("1=10");
        assertThat(server.failures).singleElement().asString().contains("\"ada\"", TEXT.name());
        assertThat(server.bridge.kick("ada", "it would never answer a goodbye")).isTrue();
    }

    @Test
    void halfAnEmojiCrossesAndIsPassedOn() throws Exception {
        String half = "gg 😀".substring(0, 4);
        Node server =
                node("server", bridge -> mirror(bridge).send(TEXT).receive(TEXT).listen(address));
        Node ada = joined("ada", bridge -> mirror(bridge).send(TEXT).connect(address));
        Node bob = joined("bob", bridge -> mirror(bridge).receive(TEXT).connect(address));

        ada.bus.post(TEXT, half);

        assertThat(bob.awaitOthers(2).get(1).value()).isEqualTo(half);
        assertThat(server.failures).isEmpty();
    }

    @Tag("own-jvm")
    @Test
    void olderClientStaysWhenAServerSendsANewConstant() throws Exception {
        closing(new Child(Child.FLAG, NewerServer.class, address));
        Node ada = node("ada", bridge -> bridge.receive(MOODS).connect(address));

        assertThat(ada.awaitOthers(2).get(1).value()).isEqualTo(new Moods(Set.of(Mood.CALM), null));
    }

    sealed interface Move {}

    record Walk(int steps) implements Move {}

    record Wait() implements Move {}

    @Test
    void eventClassesCrossThroughFilters() throws Exception {
        Topic<Walk> walk = Topic.bind("test.values.walk", Walk.class);
        Topic<?>[] moves = Topic.family(Move.class);
        Node server = node(
                "server",
                bridge -> mirror(bridge)
                        .receive(moves)
                        .receive(walk, (peer, m) -> m.value().steps() < 3)
                        .listen(address));
        Node ada = joined("ada", bridge -> mirror(bridge).send(moves).connect(address));

        Stream.of(new Walk(9), new Wait(), new Walk(2)).forEach(ada.bus::post);
        ada.reach(server);

        assertThat(server.others.stream().skip(1).<Object>map(Message::value)).containsExactly(new Wait(), new Walk(2));
    }

    @Test
    void standInsAreMadeAndResolvedOnTheBridgesThreadOnceForAllPeers() throws Exception {
        Card ace = new Card(1);
        List<String> threads = new CopyOnWriteArrayList<>();
        Codecs codecs = Codecs.builder()
                .as(
                        Card.class,
                        Integer.class,
                        card -> {
                            threads.add(Thread.currentThread().getName());
                            return card.id;
                        },
                        id -> id == 1 ? ace : null)
                .build();
        Node server = node(
                "server", bridge -> mirror(bridge).send(CARD).codecs(codecs).listen(address));
        Node ada = joined(
                "ada", bridge -> mirror(bridge).receive(CARD).codecs(codecs).connect(address));
        server.bus.post(CARD, ace);
        server.reach(ada);
        int callsForOnePeer = threads.size();
        Node bob = joined(
                "bob", bridge -> mirror(bridge).receive(CARD).codecs(codecs).connect(address));

        server.bus.post(CARD, ace);
        server.reach(bob);
        assertThat(threads).hasSize(2 * callsForOnePeer).allMatch(name -> name.startsWith("tickbus-bridge"));
        server.bus.post(CARD, new Card(2));
        server.reach(bob);

        assertThat(bob.seen(CARD)).extracting(Message::value).containsExactly(ace);
        assertThat(bob.failures).singleElement().asString().contains(CARD.name());
        assertThat(bob.events).hasSize(1);
    }

    record Hand(int owner, List<Secret> cards) {}

    record Secret(int id, String face) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record JacksonsHand(int owner, List<Secret> cards) {}

    @Test
    void olderPeerGetsNoSuchObjectInsideAClassThatJacksonWrites() throws Exception {
        Topic<JacksonsHand> hand = Topic.of("test.values.jacksons-hand", JacksonsHand.class);
        Node server = node(
                "server",
                bridge -> bridge.send(hand, Level.TOPIC).codecs(SECRETS_BY_ID).listen(address));
        server.bus
                .begin(hand)
                .value(new JacksonsHand(1, List.of(new Secret(1, "ace"))))
                .retain()
                .post();
        Level.retain(server.bus, 3, 5);
        RawPeer old = closing(new RawPeer(clientOf(new MediaDriver.Context()), address));
        old.send(old.hello("old", hand, Level.TOPIC), RawPeer.OFFERED, RawPeer.ACCEPT);

        List<String> frames = old.awaitFrame("08");
        while (!frames.get(frames.size() - 1).endsWith("060a")) { // target 3, and value 5
            old.awaitFrame(frames.size());
        }

        assertThat(frames).noneMatch(frame -> frame.contains("63616365")); // "ace"
        assertThat(server.bridge.kick("old", "it would never answer a goodbye")).isTrue();
    }

    /** Version 1 knows no stand-ins, so it would show the object's own fields, and take any that the peer made up. */
    @Test
    void olderPeerNeitherGetsNorPostsAnObjectThatHasAStandIn() throws Exception {
        Topic<Hand> hand = Topic.of("test.values.hand", Hand.class);
        Node server = node(
                "server",
                bridge -> bridge.send(hand).receive(hand).codecs(SECRETS_BY_ID).listen(address));
        server.bus
                .begin(hand)
                .to(1)
                .value(new Hand(1, List.of(new Secret(1, "ace"))))
                .retain()
                .post();
        server.bus.begin(hand).to(2).value(new Hand(2, List.of())).retain().post();
        RawPeer old = closing(new RawPeer(clientOf(new MediaDriver.Context()), address));
        old.send(old.hello("old", hand), RawPeer.OFFERED, RawPeer.ACCEPT);

        String owner = "65" + RawPeer.text("owner").substring(2);
        List<String> frames = old.awaitFrame("08");
        while (!String.join("", frames).contains(owner + "02")) {
            old.awaitFrame(frames.size());
        }
        assertThat(frames).noneMatch(frame -> frame.contains("63616365")); // "ace"
        assertThat(server.failures).singleElement().asString().contains(hand.name(), "stand-in", "version 1");

        String schema = RawPeer.text(hand.name()) + "01" + RawPeer.text("value") + "07" + RawPeer.text("Hand");
        String forged = "a1" + "656361726473" + "81" + "a1" + "626964" + "09"; // {cards: [{id: 9}]}
        old.send("08" + "00" + RawPeer.sized(schema) + "10" + RawPeer.sized(forged));
        assertThat(server.awaitEvent("old", LEFT).reason()).contains("stand-in");
        assertThat(server.seen(hand)).hasSize(2);
    }
}
