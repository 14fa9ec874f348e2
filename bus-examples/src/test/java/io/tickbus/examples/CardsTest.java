package io.tickbus.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The server and each player are processes of their own, over loopback. */
@Tag("own-jvm")
@Timeout(180)
class CardsTest {
    @TempDir
    Path folder;

    private String address;

    private Launched player(String name, String ticket) throws IOException {
        return Launched.start(folder, "cards", "play", address, name, ticket);
    }

    /** Returns the cards of the first hand that it is shown. */
    private static List<String> handOf(Launched player) throws Exception {
        player.awaitOutput("]");
        String cards = player.output().replaceAll("(?s).*?\\[(.*?)].*", "$1");
        return Pattern.compile(", ").splitAsStream(cards).toList();
    }

    private static Stream<String> handsShownTo(Launched player) throws IOException {
        return player.output().lines().filter(line -> line.contains(" holds "));
    }

    @Test
    void playersSeeOnlyTheirHandsACheatIsKickedAndADropoutGetsTheirsBack() throws Exception {
        try (DatagramSocket free = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            address = "127.0.0.1:" + free.getLocalPort();
        }
        try (Launched server = Launched.start(
                        folder, "cards", "serve", address, "ada=apple", "bob=banana", "cy=cherry", "--seed=1");
                Launched ada = player("ada", "apple");
                Launched bob = player("bob", "banana");
                Launched cy = player("cy", "cherry")) {
            List<String> adas = handOf(ada);
            List<String> bobs = handOf(bob);
            List<String> cys = handOf(cy);
            assertThat(Stream.of(adas, bobs, cys).flatMap(List::stream))
                    .hasSize(9)
                    .doesNotHaveDuplicates();

            try (Launched impostor = player("ada", "apricot")) {
                impostor.awaitOutput("\"dealer\" REFUSED: \"dealer\" does not admit \"ada\"");
                assertThat(impostor.output()).doesNotContain("holds", "JOINED");
            }

            ada.type(adas.get(0));
            bob.type(bobs.get(0));
            cy.type(cys.get(0));
            cy.awaitOutput("takes the trick");

            cy.type(adas.get(1) + " as ada");
            cy.awaitOutput("\"dealer\" LEFT: you may play only your own cards");
            server.awaitOutput("\"cy\" LEFT: you may play only your own cards");

            bob.kill();
            try (Launched bobAgain = player("bob", "banana")) {
                assertThat(handOf(bobAgain)).isEqualTo(bobs.subList(1, 3));
                bobAgain.type(bobs.get(1));
                ada.awaitOutput("bob plays " + bobs.get(1));
                assertThat(handsShownTo(bobAgain)).allMatch(line -> line.startsWith("bob holds"));
            }

            assertThat(handsShownTo(ada)).containsExactly("ada holds " + adas, "ada holds " + adas.subList(1, 3));
            assertThat(handsShownTo(bob)).allMatch(line -> line.startsWith("bob holds"));
            assertThat(handsShownTo(cy)).allMatch(line -> line.startsWith("cy holds"));
            assertThat(ada.output()).doesNotContain("LEFT");
            assertThat(cy.output()).containsOnlyOnce("JOINED");
            assertThat(server.output()).contains("\"ada\" REFUSED").doesNotContain("apple", "apricot", "Exception");
        }
    }
}
