package io.tickbus.aeron;

import static io.tickbus.aeron.PeerEvent.Kind.LEFT;
import static io.tickbus.aeron.PeerEvent.Kind.REFUSED;
import static io.tickbus.aeron.RawPeer.ACCEPT;
import static io.tickbus.aeron.RawPeer.LEVEL;
import static io.tickbus.aeron.RawPeer.OFFERED;
import static io.tickbus.aeron.RawPeer.sized;
import static io.tickbus.aeron.RawPeer.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.aeron.driver.MediaDriver;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Holds the bytes of version 1 still. */
class WireTest extends BridgeFixture {
    private Node server;
    private RawPeer raw;

    @BeforeEach
    void connect() throws InterruptedException {
        String address = Way.UDP.freeAddress();
        server = node(
                "server",
                bridge -> bridge.send(Level.TOPIC)
                        .receive(Level.TOPIC)
                        .peerTimeout(Duration.ofSeconds(100))
                        .listen(address));
        raw = closing(new RawPeer(clientOf(new MediaDriver.Context()), address));
    }

    @Test
    void wholeConversationIsAsDocumented() throws Exception {
        String levelId = HexFormat.of().toHexDigits(Long.reverseBytes(Level.TOPIC.id()));
        Level.retain(server.bus, 3, 5);

        raw.send(raw.hello(1, "ada").replaceAll("00$", "01" + levelId), "05" + LEVEL, OFFERED, ACCEPT);
        List<String> frames = raw.awaitFrame("08");
        assertThat(frames.get(0))
                .matches("01544b4257" + "01" + "0000000000.{16}" + text("server") + "a08d0601" + levelId);
        assertThat(frames.subList(1, frames.size()))
                .containsExactly("05" + LEVEL, OFFERED, ACCEPT, "08" + "00" + sized(LEVEL) + "01" + "11" + "06" + "0a");

        raw.send(
                "08" + "00" + sized(LEVEL) + "01" + "11" + "08" + "0e", "08" + "02" + "11" + "01", "03" + text("done"));
        assertThat(raw.awaitFrame("03")).hasSize(6);
        assertThat(server.awaitEvent("ada", LEFT).reason()).isEqualTo("done");
        assertThat(Level.retainedOn(server.bus)).containsExactly("4=7");
    }

    @Test
    void anotherVersionIsRefusedByNumberOnBothSides() throws Exception {
        raw.send(raw.hello(2, "ada") + "ffffffff");

        String reason = server.awaitEvent("ada", REFUSED).reason();
        assertThat(reason).contains("version 1", "version 2");
        assertThat(new String(HexFormat.of().parseHex(raw.awaitFrame("02").get(1)), UTF_8))
                .endsWith(reason);
    }

    @Test
    void peersTextStaysOnOneLine() throws Exception {
        raw.join("a\nb");
        raw.send("03" + text("c\nd\033[2J"));

        assertThat(server.awaitEvent("a\nb", LEFT).toString()).doesNotContain("\n", "\033");
    }
}
