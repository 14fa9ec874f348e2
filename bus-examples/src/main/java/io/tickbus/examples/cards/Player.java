package io.tickbus.examples.cards;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tickbus.Bus;
import io.tickbus.Worker;
import io.tickbus.aeron.Bridge;
import io.tickbus.examples.cards.Cards.Play;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "play", description = "Joins a server. Type a card to play it, or CARD as NAME to try cheating.")
final class Player implements Callable<Integer> {
    private static final Pattern MOVE = Pattern.compile("(\\d{1,9})(?: as (.+))?");

    @Parameters(index = "0", paramLabel = "ADDRESS")
    String address = "";

    @Parameters(index = "1", paramLabel = "NAME")
    String name = "";

    @Parameters(index = "2", paramLabel = "TICKET")
    String ticket = "";

    @Override
    public Integer call() throws IOException {
        try (Bus bus = Bus.create()) {
            Worker screen = bus.startWorker("screen");
            screen.subscribe(Bridge.EVENTS, event -> System.out.println(event.value()));
            screen.subscribe(Cards.NEWS, news -> System.out.println(news.value()));
            screen.subscribe(
                    Cards.HAND,
                    hand -> System.out.println(
                            hand.value().player() + " holds " + hand.value().cards()));
            try (Bridge bridge = Bridge.of(bus, name)
                    .ticket(ticket)
                    .send(Cards.PLAY)
                    .receive(Cards.HAND, Cards.NEWS)
                    .connect(address)) {
                BufferedReader keyboard = new BufferedReader(new InputStreamReader(System.in, UTF_8));
                for (String line; (line = keyboard.readLine()) != null; ) {
                    play(MOVE.matcher(line.strip()), bus, bridge);
                }
            }
        }
        return 0;
    }

    private void play(Matcher move, Bus bus, Bridge bridge) {
        if (!move.matches()) {
            System.out.println("Type the number of a card that you hold");
        } else if (bridge.peers().isEmpty()) {
            System.out.println("You are not at the table");
        } else {
            bus.post(
                    Cards.PLAY,
                    new Play(Objects.requireNonNullElse(move.group(2), name), Integer.parseInt(move.group(1))));
        }
    }
}
