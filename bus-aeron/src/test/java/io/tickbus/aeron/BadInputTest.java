package io.tickbus.aeron;

import static io.tickbus.aeron.PeerEvent.Kind.JOINED;
import static io.tickbus.aeron.PeerEvent.Kind.LEFT;
import static io.tickbus.aeron.PeerEvent.Kind.REFUSED;
import static io.tickbus.aeron.RawPeer.ACCEPT;
import static io.tickbus.aeron.RawPeer.LEVEL;
import static io.tickbus.aeron.RawPeer.OFFERED;
import static io.tickbus.aeron.RawPeer.sized;
import static io.tickbus.aeron.RawPeer.text;
import static io.tickbus.aeron.RawPeer.varint;
import static org.assertj.core.api.Assertions.assertThat;

import io.aeron.Aeron;
import io.aeron.driver.MediaDriver;
import io.aeron.logbuffer.BufferClaim;
import io.aeron.logbuffer.FrameDescriptor;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import io.aeron.protocol.SetupFlyweight;
import io.tickbus.Topic;
import io.tickbus.aeron.internal.transport.Address;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Sends bad bytes to a listener of the test's own, while a good peer that must notice nothing is joined. */
class BadInputTest extends BridgeFixture {
    private static final Topic<Object> SECRET = Topic.named("test.secret");
    private static final String DEFINE_LEVEL = "00" + sized(LEVEL);
    private static final String HUGE = varint(Integer.MAX_VALUE);

    private final String address = Way.UDP.freeAddress();
    private Node server;
    private Node ada;
    private Aeron client;

    @BeforeEach
    void joinAGoodPeer() throws InterruptedException {
        server = node(
                "server",
                bridge -> bridge.send(SECRET)
                        .receive(Level.TOPIC, Numbered.TOPIC)
                        .peerTimeout(Duration.ofSeconds(Waits.SECONDS))
                        .listen(address));
        ada = node("ada", bridge -> bridge.send(Numbered.TOPIC).connect(address));
        client =
                clientOf(new MediaDriver.Context().timerIntervalNs(50_000_000).publicationLingerTimeoutNs(500_000_000));
        Waits.forPeers(server.bridge, 1);
        Numbered.post(ada.bus, 1, 0, 1000);
    }

    @AfterEach
    void nothingElseWasHarmed() throws InterruptedException {
        Numbered.post(ada.bus, 1, 1000, 2000);
        server.awaitNumbered(1, 2000);
        assertThat(ada.events).containsExactly(new PeerEvent("server", JOINED, ""));
        assertThat(server.failures).isEmpty();
        assertThat(server.others).allMatch(message -> message.is(Bridge.EVENTS) || message.is(Level.TOPIC));
    }

    private String reasonForLeaving(String name, String frame) throws InterruptedException {
        try (RawPeer raw = new RawPeer(client, address)) {
            raw.join(name);
            raw.send(frame);
            return server.awaitEvent(name, LEFT).reason();
        }
    }

    @Test
    void malformedFrameDropsItsPeerByName() throws Exception {
        Map<String, String> frames = Map.of(
                "empty", "",
                "unknown type", "63",
                "second accept", ACCEPT,
                "undefined row", "08" + "10",
                "unused tag", "08" + "04",
                "cut row", "08" + DEFINE_LEVEL + "1102",
                "cut definition", "08" + DEFINE_LEVEL.substring(0, 12),
                "huge definition", "08" + "00" + HUGE,
                "huge reason", "03" + HUGE,
                "endless varint", "08" + "ff".repeat(20));
        for (Map.Entry<String, String> frame : frames.entrySet()) {
            assertThat(reasonForLeaving(frame.getKey(), frame.getValue())).contains("malformed", frame.getKey());
        }
        assertThat(server.bridge.stats().malformed()).isEqualTo(frames.size());
    }

    @Test
    void newFrameThatIsOutOfPlaceDropsItsPeer() throws Exception {
        String piece = "09" + "00".repeat(131_071);
        Map<String, List<String>> frames = Map.of(
                "endless pieces", Collections.nCopies(34, piece),
                "caught up amid pieces", List.of("0900", "0b"),
                "caught up twice", List.of("0b", "0b"),
                "returned to a listener", List.of("0a" + DEFINE_LEVEL + "0111080e"),
                "message among the values", List.of("08" + DEFINE_LEVEL + "11080e"),
                "huge kick", List.of("0c" + HUGE));
        for (Map.Entry<String, List<String>> entry : frames.entrySet()) {
            try (RawPeer raw = new RawPeer(client, address)) {
                raw.send(raw.hello(entry.getKey()) + RawPeer.version2(entry.getKey(), ""), OFFERED, ACCEPT);
                raw.send(entry.getValue().toArray(String[]::new));
                assertThat(server.awaitEvent(entry.getKey(), LEFT).reason()).contains("malformed");
            }
        }
        for (String type : List.of("09", "0a", "0b", "0c")) {
            assertThat(reasonForLeaving("version 1 sends " + type, type + "00")).contains("out of place");
        }
    }

    @Test
    void topicThatIsNotReceivedNeverReachesTheBus() throws Exception {
        for (String topic : List.of(SECRET.name(), "test.never-declared")) {
            assertThat(reasonForLeaving(topic, "08" + "00" + sized(text(topic) + "00") + "10"))
                    .contains("is not among those received");
        }
        try (RawPeer raw = new RawPeer(client, address)) {
            raw.send(raw.hello(1, "eve"), "05" + text(SECRET.name()) + "00");
            assertThat(server.awaitEvent("eve", REFUSED).reason()).contains(SECRET.name());
        }
        assertThat(Topic.find("test.never-declared")).isEmpty();
    }

    @Test
    void rowsBeforeJoiningAreRefused() throws Exception {
        try (RawPeer raw = new RawPeer(client, address)) {
            raw.send(raw.hello(1, "eve"), "08" + DEFINE_LEVEL + "1002");
            server.awaitEvent("eve", REFUSED);
        }
        assertThat(server.others).noneMatch(message -> message.is(Level.TOPIC));
    }

    @Test
    void malformedGreetingIsReportedByItsAddress() throws Exception {
        try (RawPeer raw = new RawPeer(client, address)) {
            raw.send("01" + "00".repeat(20));
            Waits.until(() -> server.events.size() > 1, () -> server.events);
        }
        assertThat(server.events.get(1).toString()).contains("127.0.0.1", "REFUSED", "malformed");
    }

    @Test
    void frameThatNeverEndsIsCutOffAtTheLimit() throws Exception {
        try (RawPeer raw = new RawPeer(client, address)) {
            raw.join("eve");
            BufferClaim claim = new BufferClaim();
            for (int fragment = 0; fragment < 17; fragment++) {
                Waits.until(() -> raw.publication.tryClaim(8000, claim) > 0, () -> raw.publication);
                claim.flags(fragment == 0 ? FrameDescriptor.BEGIN_FRAG_FLAG : 0).commit();
            }
            assertThat(server.awaitEvent("eve", LEFT).reason()).contains("131072");
        }
    }

    @Test
    void strayPacketsAndHugeClaimedSizesTakeNoMemory() throws Exception {
        Address.Udp target = (Address.Udp) Address.parse(address, false);
        Random random = new Random(1);
        try (DatagramChannel socket = DatagramChannel.open()) {
            socket.connect(new InetSocketAddress(target.host(), target.port()));
            for (int packet = 0; packet < 2000; packet++) {
                byte[] bytes = new byte[random.nextInt(200)];
                random.nextBytes(bytes);
                if (bytes.length >= 8 && packet % 2 == 0) {
                    ByteBuffer.wrap(bytes)
                            .put(4, (byte) 0)
                            .put(6, (byte) random.nextInt(8))
                            .put(7, (byte) 0);
                }
                socket.write(ByteBuffer.wrap(bytes));
                Thread.sleep(packet % 50 == 0 ? 1 : 0);
            }
            for (int repeat = 0; repeat < 20; repeat++, Thread.sleep(10)) {
                socket.write(setup(target, 1, 1 << 30));
                socket.write(setup(target, 2, Address.TERM_LENGTH));
                socket.write(dataClaiming(target, 2, Integer.MAX_VALUE));
            }
        }

        // A peer that comes after them shows that they have been read, and that the driver still works.
        assertThat(reasonForLeaving("later", "03" + text("done"))).isEqualTo("done");
        for (Path directory : directoriesOf(ProcessHandle.current())) {
            assertThat(largestFileIn(directory)).isLessThan(16 << 20);
        }
        Numbered.post(ada.bus, 2, 0, 300_000);
        server.awaitNumbered(2, 300_000);
    }

    private static long largestFileIn(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.mapToLong(file -> file.toFile().length()).max().orElseThrow();
        }
    }

    private static ByteBuffer setup(Address target, int session, int termLength) {
        ByteBuffer packet = ByteBuffer.allocate(SetupFlyweight.HEADER_LENGTH);
        new SetupFlyweight(packet)
                .sessionId(session)
                .streamId(target.listenerStream())
                .termLength(termLength)
                .mtuLength(target.mtu())
                .headerType(HeaderFlyweight.HDR_TYPE_SETUP)
                .frameLength(packet.capacity());
        return packet;
    }

    private static ByteBuffer dataClaiming(Address target, int session, int length) {
        ByteBuffer packet = ByteBuffer.allocate(2 * DataHeaderFlyweight.HEADER_LENGTH);
        new DataHeaderFlyweight(packet)
                .sessionId(session)
                .streamId(target.listenerStream())
                .flags(DataHeaderFlyweight.BEGIN_AND_END_FLAGS)
                .headerType(HeaderFlyweight.HDR_TYPE_DATA)
                .frameLength(length);
        return packet;
    }

    @Test
    void damagedConversationsHarmNothing() throws Exception {
        damageConversations(1, 40);
    }

    @Tag("long")
    @Test
    void manyDamagedConversationsHarmNothing() throws Exception {
        damageConversations(2, 600);
    }

    /** Each ends with an empty frame, so that even one whose damage did no harm is dropped. */
    private void damageConversations(long seed, int count) throws InterruptedException {
        Random random = new Random(seed);
        for (int round = 0; round < count; round++) {
            try (RawPeer raw = new RawPeer(client, address)) {
                List<String> frames = conversation(raw, "peer " + round, round % 2 + 1);
                int damaged = random.nextInt(frames.size());
                for (int index = 0; index < frames.size(); index++) {
                    byte[] frame = HexFormat.of().parseHex(frames.get(index));
                    raw.send(index == damaged ? keepingTheWayBack(frame, Damage.of(frame, random)) : frame);
                }
                raw.send("");
            }
        }
        Waits.until(() -> server.bridge.peers().equals(List.of("ada")), server.bridge::peers);
        Waits.until(() -> server.bridge.stats().malformed() >= count, server.bridge::stats);
    }

    private static List<String> conversation(RawPeer raw, String name, int version) {
        if (version == 1) {
            return List.of(raw.hello(name), "05" + LEVEL, OFFERED, ACCEPT, "08" + DEFINE_LEVEL + "0111080e");
        }
        String hello = raw.hello(name) + RawPeer.version2(name, "ticket");
        return List.of(hello, "05" + LEVEL, OFFERED, ACCEPT, "09" + DEFINE_LEVEL, "090111", "08080e", "0b", "08021100");
    }

    /** A damaged port would have the listener write to one that is not the test's, so such a greeting is spoiled. */
    private static byte[] keepingTheWayBack(byte[] frame, byte[] damaged) {
        int throughPort = 9;
        boolean greets = damaged.length > 0 && damaged[0] == 1;
        if (greets && Arrays.mismatch(frame, damaged) < throughPort) {
            damaged[0] = 0;
        }
        return damaged;
    }
}
