package io.tickbus.aeron;

import static io.tickbus.aeron.PeerEvent.Kind.JOINED;
import static io.tickbus.aeron.PeerEvent.Kind.LEFT;
import static io.tickbus.aeron.PeerEvent.Kind.REFUSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import io.aeron.Aeron;
import io.aeron.driver.MediaDriver;
import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Worker;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who gets in, and who is sent away. */
class DoorTest extends BridgeFixture {
    private static final String TICKET = "open sesame";

    private String address = Way.IPC.freeAddress();

    private Node guardedServer() {
        return node(
                "server",
                bridge -> mirror(bridge)
                        .admit((name, ticket) -> !name.equals("eve"))
                        .admit((name, ticket) -> ticket.equals(TICKET))
                        .listen(address));
    }

    private Node player(String name, String ticket) {
        return node(name, bridge -> mirror(bridge).ticket(ticket).connect(address));
    }

    private Node player(String name) throws InterruptedException {
        return joined(name, bridge -> mirror(bridge).connect(address));
    }

    @OnBothWays
    void onlyAPeerThatEveryTestAdmitsGetsIn(Way way) throws Exception {
        address = way.freeAddress();
        Node server = guardedServer();
        Level.retain(server.bus, 1, 10);
        Node ada = player("ada", TICKET);
        Node bob = player("bob", "open barley");
        Node eve = player("eve", TICKET);

        ada.awaitLevels("1=10");
        assertThat(bob.awaitEvent("server", REFUSED).reason())
                .isEqualTo(server.awaitEvent("bob", REFUSED).reason())
                .contains("does not admit \"bob\"");
        eve.awaitEvent("server", REFUSED);
        assertThat(server.bridge.peers()).containsExactly("ada");
        assertThat(bob.levelsSeen()).isEmpty();
        assertThat(List.of(server.events, bob.events, ada.bridge, bob.bridge).toString())
                .doesNotContain("sesame", "barley");
    }

    @Test
    void peerThatIsTurnedDownLearnsNoTopicAndDisplacesNobody() throws Exception {
        address = Way.UDP.freeAddress();
        Node server = guardedServer();
        Aeron client = clientOf(new MediaDriver.Context());
        RawPeer holder = closing(new RawPeer(client, address));
        String greeting = holder.hello("ada", Level.TOPIC);
        holder.send(greeting + RawPeer.version2("ada", TICKET), RawPeer.OFFERED, RawPeer.ACCEPT);
        Waits.forPeers(server.bridge, 1);

        // With the holder's very instance, which would displace it at once, and in version 1, so with no ticket.
        RawPeer usurper = closing(new RawPeer(client, address));
        usurper.send(greeting.replaceFirst(holder.wayBack(), usurper.wayBack()));

        List<String> answer = usurper.awaitFrame("02");
        assertThat(answer).hasSize(2);
        assertThat(answer.get(0)).endsWith(RawPeer.text("server") + "904e" + "00");
        server.awaitEvent("ada", REFUSED);
        assertThat(server.eventsOf("ada", LEFT)).isEmpty();
        assertThat(server.bridge.kick("ada", "it would never answer a goodbye")).isTrue();
    }

    @Test
    void testThatThrowsHasSaidNoAndIsReportedOnceWithoutTheTicket() throws Exception {
        List<String> asked = new CopyOnWriteArrayList<>();
        Node server = node(
                "server",
                bridge -> bridge.admit((name, ticket) -> {
                            asked.add(name + ":" + ticket);
                            return ticket.isEmpty() || Integer.parseInt(ticket) > 0;
                        })
                        .listen(address));
        player("bob");
        player("ada", TICKET).awaitEvent("server", REFUSED);
        Waits.until(() -> asked.size() > 2, () -> asked);
        server.bridge.close();

        assertThat(asked).startsWith("bob:", "ada:" + TICKET, "ada:" + TICKET);
        assertThat(server.failures).hasSize(1);
        StringWriter log = new StringWriter();
        server.failures.get(0).printStackTrace(new PrintWriter(log));
        assertThat(log.toString()).contains("NumberFormatException", "\"ada\"").doesNotContain("sesame");
    }

    @Test
    void nameAndTicketCrossExactlyWithHalfAnEmoji() throws Exception {
        String half = "gg 😀".substring(0, 4);
        String longest = half + "€".repeat(8188);
        Node server = node(
                "server",
                bridge -> bridge.admit((name, ticket) -> ticket.equals(longest)).listen(address));
        player(half, longest);

        server.awaitEvent(half, JOINED);
    }

    @Test
    void settingsThatWouldGuardNothingAreRefused() {
        Bus bus = closing(Bus.create());
        assertThatIllegalStateException()
                .isThrownBy(() -> Bridge.of(bus, "server").ticket(TICKET).listen(address))
                .withMessageContaining("admit")
                .withMessageNotContaining(TICKET);
        assertThatIllegalStateException()
                .isThrownBy(() ->
                        Bridge.of(bus, "ada").admit((name, ticket) -> true).connect(address))
                .withMessageContaining("only a listener");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Bridge.of(bus, "ada").ticket(TICKET.repeat(1000)))
                .withMessageContaining("8192")
                .withMessageNotContaining(TICKET);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Bridge.of(bus, "ada").send(Bridge.EVENTS, (peer, m) -> true));
        assertThatNullPointerException().isThrownBy(() -> Bridge.of(bus, "ada").receive(Level.TOPIC, null));
    }

    @OnBothWays
    void kickCutsAtOnePlaceInTheOrderAndTellsBothSides(Way way) throws Exception {
        address = way.freeAddress();
        Node server = node("server", bridge -> mirror(bridge).listen(address));
        Node ada = player("ada");
        Node bob = player("bob");
        Waits.forPeers(server.bridge, 2);

        Level.retain(server.bus, 1, 10);
        assertThat(server.bridge.kick("ada", "cheating")).isTrue();
        Level.retain(server.bus, 2, 20);

        assertThat(server.bridge.peers()).containsExactly("bob");
        assertThat(server.bridge.kick("ada", "again")).isFalse();
        assertThat(ada.awaitEvent("server", LEFT).reason()).isEqualTo("cheating");
        assertThat(ada.levelsSeen()).containsExactly(10);
        bob.awaitLevels("1=10", "2=20");
        player("ada").awaitLevels("1=10", "2=20");
        assertThat(server.eventsOf("ada", LEFT)).containsExactly(new PeerEvent("ada", LEFT, "cheating"));
    }

    @Test
    void kickOnAFullBusStillKeepsLaterPostsFromThePeer() throws Exception {
        Node server = node(
                "server",
                Bus.builder().capacity(8).maxCapacity(8),
                bridge -> mirror(bridge).send(Turnstile.TOPIC, turnstile).listen(address));
        Node ada =
                joined("ada", bridge -> mirror(bridge).receive(Turnstile.TOPIC).connect(address));
        server.reach(ada);
        Inbox game = server.bus.openInbox("game");
        IntStream.range(0, 6).forEach(target -> Level.retain(server.bus, target, 10));
        server.reach(ada);
        server.bus.post(Turnstile.TOPIC, "hold");
        turnstile.awaitArrival();

        assertThat(server.bridge.kick("ada", "cheating")).isTrue();
        game.drain();
        Level.retain(server.bus, 7, 20);
        turnstile.release();

        assertThat(ada.awaitEvent("server", LEFT).reason()).isEqualTo("cheating");
        assertThat(ada.levelsSeen()).doesNotContain(20);
        server.awaitEvent("ada", LEFT);
    }

    @Test
    void kickedConnectorDoesNotComeBackEvenToANewListener() throws Exception {
        Node server = node("server", bridge -> bridge.listen(address));
        Node kicked = player("ada");
        Node kicking = player("bob");
        Node staying = player("cy");
        Waits.forPeers(server.bridge, 3);

        assertThat(server.bridge.kick("ada", "cheating")).isTrue();
        assertThat(kicking.bridge.kick("server", "boring")).isTrue();
        assertThat(server.awaitEvent("bob", LEFT).reason()).isEqualTo("boring");
        kicked.awaitEvent("server", LEFT);

        // One that does come back, twice over, shows that they have had the time to.
        for (int joinings = 2; joinings <= 3; joinings++) {
            server.close();
            server = node("server", bridge -> bridge.listen(address));
            int due = joinings;
            Waits.until(() -> staying.eventsOf("server", JOINED).size() == due, () -> staying.events);
        }
        assertThat(kicked.events).extracting(PeerEvent::kind).containsExactly(JOINED, LEFT);
        assertThat(kicking.events).extracting(PeerEvent::kind).containsExactly(JOINED, LEFT);
    }

    @Test
    void noMessageOfAFloodFollowsTheLeftOfItsKick() throws Exception {
        Node server = node("server", bridge -> bridge.receive(Numbered.TOPIC).listen(address));
        AtomicLong late = new AtomicLong();
        AtomicBoolean joined = new AtomicBoolean();
        Worker watcher = server.bus.startWorker("watcher");
        watcher.subscribe(Bridge.EVENTS, event -> joined.set(event.value().kind() == JOINED));
        watcher.subscribe(Numbered.TOPIC, m -> late.addAndGet(joined.get() ? 0 : 1));
        Node ada = player("ada");

        Numbered.post(ada.bus, 1, 0, 100_000);
        Waits.forPeers(server.bridge, 1);
        assertThat(server.bridge.kick("ada", "flooding")).isTrue();
        Numbered.post(ada.bus, 1, 100_000, 110_000);

        ada.awaitEvent("server", LEFT);
        assertThat(watcher.flush(Waits.SECONDS, TimeUnit.SECONDS)).isTrue();
        assertThat(late).hasValue(0);
    }

    @Test
    void filterThatKicksKeepsWhatItPassedBefore() throws Exception {
        AtomicReference<Bridge> self = new AtomicReference<>();
        Node server = node(
                "server",
                bridge -> bridge.receive(
                                Level.TOPIC,
                                (peer, m) -> m.target() != 2 || !self.get().kick(peer, "not yours"))
                        .listen(address));
        self.set(server.bridge);
        Bus bus = closing(Bus.create());
        IntStream.rangeClosed(1, 3).forEach(target -> Level.retain(bus, target, target));
        closing(Bridge.of(bus, "ada").send(Level.TOPIC).connect(address));

        assertThat(server.awaitEvent("ada", LEFT).reason()).isEqualTo("not yours");
        server.bridge.close();
        assertThat(server.levelsSeen()).containsExactly(1);
    }

    @ParameterizedTest
    @CsvSource({"1, 03, 02", "2, 0c, 0c"})
    void connectorThatDoesNotHeedItsKickIsTurnedAway(int version, String first, String later) throws Exception {
        address = Way.UDP.freeAddress();
        Node server = node("server", bridge -> bridge.listen(address));
        Aeron client = clientOf(new MediaDriver.Context());
        RawPeer raw = closing(new RawPeer(client, address));
        String greeting = raw.hello("ada") + (version == 1 ? "" : RawPeer.version2("ada", ""));
        raw.send(greeting, RawPeer.OFFERED, RawPeer.ACCEPT);
        Waits.forPeers(server.bridge, 1);

        assertThat(server.bridge.kick("ada", "cheating")).isTrue();
        assertThat(raw.awaitFrame(first)).endsWith(first + RawPeer.text("cheating"));
        RawPeer again = closing(new RawPeer(client, address));
        again.send(greeting.replaceFirst(raw.wayBack(), again.wayBack()));

        assertThat(again.awaitFrame(later)).hasSize(2).endsWith(later + RawPeer.text("cheating"));
        server.awaitEvent("ada", LEFT);
        assertThat(server.events).extracting(PeerEvent::kind).containsExactly(JOINED, LEFT);
    }

    @Test
    void peerThatNeverAcceptsIsRefusedInWords() throws Exception {
        String at = Way.UDP.freeAddress();
        Node server = node(
                "server", bridge -> bridge.peerTimeout(Duration.ofSeconds(1)).listen(at));
        RawPeer raw = closing(new RawPeer(clientOf(new MediaDriver.Context()), at));

        raw.send(raw.hello("eve"), RawPeer.OFFERED);

        assertThat(server.awaitEvent("eve", REFUSED).reason()).contains("did not finish joining");
    }
}
