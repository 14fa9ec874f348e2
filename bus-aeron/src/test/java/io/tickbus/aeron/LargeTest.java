package io.tickbus.aeron;

import static io.tickbus.aeron.PeerEvent.Kind.JOINED;
import static org.assertj.core.api.Assertions.assertThat;

import io.aeron.driver.MediaDriver;
import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.aeron.internal.transport.Outgoing;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Large messages, and many retained values. */
class LargeTest extends BridgeFixture {
    private static final Topic<byte[]> BLOB = Topic.of("test.blob", byte[].class);
    /** With its length in front, it is the largest object. */
    private static final int LARGEST = (4 << 20) - 5;

    private String address = Way.IPC.freeAddress();

    private static byte[] blob(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    private static Bridge.Builder withBlobs(Bridge.Builder bridge) {
        return mirror(bridge).send(BLOB).receive(BLOB);
    }

    @OnBothWays
    void messageOfFourMebibytesCrossesAndIsPassedOnInItsPlace(Way way) throws Exception {
        address = way.freeAddress();
        Node server = node("server", bridge -> withBlobs(bridge).listen(address));
        Node ada = joined("ada", bridge -> withBlobs(bridge).connect(address));
        Node bob = joined("bob", bridge -> withBlobs(bridge).connect(address));
        // The lengths at which a row fills one frame, and then two, to the byte.
        List<byte[]> blobs = Stream.of(
                        IntStream.of(1, LARGEST, 2),
                        IntStream.range(131_058, 131_066),
                        IntStream.range(262_129, 262_137))
                .flatMapToInt(lengths -> lengths)
                .mapToObj(LargeTest::blob)
                .toList();

        blobs.forEach(blob -> ada.bus.post(BLOB, blob));
        ada.reach(bob);

        assertThat(bob.seen(BLOB).stream().map(m -> Arrays.hashCode(m.value())))
                .containsExactlyElementsOf(blobs.stream().map(Arrays::hashCode).toList());
        assertThat(server.bridge.stats().bytesReceived()).isGreaterThan(LARGEST);
        assertThat(server.events).allMatch(event -> event.kind() == JOINED);
    }

    @Test
    void burstOfTheLargestMessagesGoesAtAHealthyPeersPace() throws Exception {
        Bus bus = closing(Bus.create());
        Bridge server = closing(Bridge.of(bus, "server").send(BLOB).listen(address));
        Bus adas = closing(Bus.create());
        Bridge ada = closing(Bridge.of(adas, "ada").receive(BLOB).connect(address));
        Waits.forPeers(server, 1);
        byte[] blob = blob(LARGEST);

        Batch burst = bus.newBatch(64);
        IntStream.range(0, 40).forEach(count -> burst.begin(BLOB).value(blob).post());
        assertThat(burst.tryFlush()).isTrue();

        Waits.until(() -> ada.stats().received() == 40, ada::stats);
    }

    @Test
    void peerThatTakesNoneOfALargeMessageHoldsUpNoOther() throws Exception {
        Node server = node(
                "server",
                bridge -> withBlobs(bridge).peerTimeout(Duration.ofHours(1)).listen(address));
        Node stuck = node(
                "stuck", Bus.builder().capacity(8), bridge -> withBlobs(bridge).connect(address));
        Inbox neverDrained = stuck.bus.openInbox("game");
        Node ada = joined("ada", bridge -> withBlobs(bridge).connect(address));
        Waits.forPeers(server.bridge, 2);
        Numbered.post(server.bus, 1, 0, 20);

        server.bus.post(BLOB, blob(LARGEST));
        server.reach(ada);

        assertThat(ada.seen(BLOB)).hasSize(1);
        assertThat(stuck.seen(BLOB)).isEmpty();
        neverDrained.close();
        server.reach(stuck);
        assertThat(stuck.seen(BLOB)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1 << 20, 1 << 16})
    void peerCannotFillTheHeapWithLargeMessagesThatTheGameHasYetToTake(int length) throws Exception {
        Bus bus = closing(Bus.create());
        Inbox game = bus.openInbox("game");
        Bridge server = closing(Bridge.of(bus, "server").receive(BLOB).listen(address));
        Bus adas = closing(Bus.create());
        Bridge ada = closing(Bridge.of(adas, "ada").send(BLOB).connect(address));
        Waits.forPeers(ada, 1);
        int fit = Outgoing.MAX_QUEUED / 2 / length;
        byte[] blob = blob(length);

        IntStream.range(0, fit + 4).forEach(count -> adas.post(BLOB, blob));
        Waits.until(() -> server.stats().received() >= fit && ada.stats().sent() == fit + 4, server::stats);
        Waits.forPeers(closing(Bridge.of(closing(Bus.create()), "later").connect(address)), 1);

        assertThat(server.stats().received()).isEqualTo(fit);
        game.drain();
        Waits.until(() -> server.stats().received() == fit + 4, server::stats);
    }

    @Test
    void retainedValuesComeAtThePeersPaceAndTheOthersNoticeNothing() throws Exception {
        Node server = node("server", bridge -> withBlobs(bridge).listen(address));
        Node ada = joined("ada", bridge -> mirror(bridge).connect(address));
        byte[] blob = blob(100_000);
        IntStream.range(0, 800)
                .forEach(target ->
                        server.bus.begin(BLOB).to(target).value(blob).retain().post());
        Level.retain(server.bus, 1, 10);
        server.reach(ada);

        Node bob = node(
                "bob", Bus.builder().capacity(8), bridge -> withBlobs(bridge).connect(address));
        Inbox loading = bob.bus.openInbox("game");
        Waits.until(() -> server.events.size() > 1 && loading.backlog() > 0, () -> server.events);
        Level.retain(server.bus, 1, 11);
        server.bus.forget(BLOB, 799);
        server.reach(ada);
        assertThat(server.bridge.stats().bytesQueued()).isLessThan(1 << 20);
        assertThat(server.events).allMatch(event -> event.kind() == JOINED);
        loading.close();

        bob.awaitLevels("1=11");
        server.reach(bob);
        assertThat(bob.seen(BLOB).stream().map(Message::target))
                .containsExactlyElementsOf(LongStream.range(0, 800).boxed().toList());
        assertThat(bob.levelsSeen()).containsExactly(10, 11);
        assertThat(bob.bus.retained(BLOB)).hasSize(799);
        assertThat(ada.events).hasSize(1);
    }

    @Test
    void topicThatGainsAFieldAmidTheValuesEndsTheConnectionWithNoStrayRow() throws Exception {
        Topic<Object> growing = Topic.named("test.growing");
        CompletableFuture<Boolean> ready = new CompletableFuture<>();
        Node server = node(
                "server",
                bridge -> withBlobs(bridge)
                        .send(growing)
                        .admit((name, ticket) -> ready.join())
                        .listen(address));
        byte[] blob = blob(100_000);
        IntStream.range(0, 60)
                .forEach(target ->
                        server.bus.begin(BLOB).to(target).value(blob).retain().post());
        IntStream.range(0, 15_000).forEach(target -> Level.retain(server.bus, target, 1));
        server.bus.begin(growing).retain().post();
        Node bob = node(
                "bob",
                Bus.builder().capacity(8),
                bridge -> withBlobs(bridge).receive(growing).connect(address));
        Inbox loading = bob.bus.openInbox("game");
        ready.complete(true);
        Waits.until(() -> !server.events.isEmpty() && loading.backlog() > 0, () -> server.events);
        Numbered.post(server.bus, 1, 0, 5_000);
        Waits.until(() -> server.bridge.stats().sent() > 1_000, server.bridge::stats);

        growing.intField("added");
        loading.close();

        assertThat(server.awaitEvent("bob", PeerEvent.Kind.LEFT).reason()).contains("gained a field");
        bob.awaitEvent("server", PeerEvent.Kind.LEFT); // with another reason, if he is slow to get to the goodbye
        assertThat(bob.count(1)).isZero();
        assertThat(bob.seen(growing)).hasSizeLessThan(3);
    }

    @Test
    void closeSendsTheRetainedValuesThatAreLeftAndWhatFollowedThem() throws Exception {
        Bus.Builder patient = Bus.builder().closeTimeout(Duration.ofSeconds(Waits.SECONDS));
        Node server = node("server", patient, bridge -> mirror(bridge).listen(address));
        int count = 200_000;
        IntStream.range(0, count).forEach(target -> Level.retain(server.bus, target, target));
        Bus bus = closing(Bus.create());
        closing(mirror(Bridge.of(bus, "ada")).connect(address));
        Waits.forPeers(server.bridge, 1);

        Level.retain(server.bus, 0, -1);
        server.bridge.close();

        assertThat(bus.retained(Level.TOPIC)).hasSize(count).last().matches(m -> m.get(Level.VALUE) == -1);
    }

    @Test
    void olderPeerJoinsWithoutAValueThatOnlyPiecesCanCarry() throws Exception {
        address = Way.UDP.freeAddress();
        Node server = node("server", bridge -> withBlobs(bridge).listen(address));
        server.bus.begin(BLOB).value(blob(200_000)).retain().post();
        Level.retain(server.bus, 3, 5);
        Node ada = joined("ada", bridge -> withBlobs(bridge).connect(address));
        RawPeer old = closing(new RawPeer(clientOf(new MediaDriver.Context()), address));

        old.send(old.hello("old", BLOB, Level.TOPIC), RawPeer.OFFERED, RawPeer.ACCEPT);

        List<String> frames = old.awaitFrame("08");
        while (!frames.get(frames.size() - 1).endsWith("060a")) { // target 3, and value 5
            old.awaitFrame(frames.size());
        }
        assertThat(frames).allMatch(frame -> frame.length() < 1000 && !frame.startsWith("03"));
        assertThat(server.failures).singleElement().asString().contains(BLOB.name(), "131071");
        server.reach(ada);
        assertThat(ada.seen(BLOB)).hasSize(1);
        assertThat(server.bridge.kick("old", "it would never answer a goodbye")).isTrue();
    }
}
