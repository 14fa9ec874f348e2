package io.tickbus.examples.cards;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tickbus.Bus;
import io.tickbus.Message;
import io.tickbus.Worker;
import io.tickbus.aeron.Bridge;
import io.tickbus.examples.cards.Cards.Hand;
import io.tickbus.examples.cards.Cards.Play;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "serve", description = "Deals, and serves until the last trick is taken.")
final class Dealer implements Callable<Integer> {
    private static final int CARDS_A_HAND = 3;

    @Parameters(index = "0", paramLabel = "ADDRESS", description = "Such as 127.0.0.1:40123.")
    String address = "";

    @Parameters(index = "1..*", arity = "2..*", paramLabel = "NAME=TICKET", description = "The players.")
    Map<String, String> tickets = new LinkedHashMap<>();

    @Option(names = "--seed", description = "Fixes the deal.")
    long seed = new Random().nextLong();

    private final Bus bus = Bus.create();
    private final Map<String, Hand> hands = new HashMap<>();
    private final Map<String, Integer> trick = new HashMap<>();
    private final CountDownLatch tricksLeft = new CountDownLatch(CARDS_A_HAND);
    private final CompletableFuture<Bridge> bridge = new CompletableFuture<>();

    @Override
    public Integer call() throws InterruptedException {
        try (bus) {
            deal();
            Worker table = bus.startWorker("table");
            table.subscribe(Bridge.EVENTS, event -> System.out.println(event.value()));
            table.subscribe(Cards.NEWS, news -> System.out.println(news.value()));
            table.subscribe(Cards.PLAY, play -> play(play.value()));
            try (Bridge listening = listen()) {
                bridge.complete(listening);
                System.out.println("Serving on " + address);
                tricksLeft.await();
            }
        }
        return 0;
    }

    private Bridge listen() {
        return Bridge.of(bus, "dealer")
                .admit(this::hasTicket)
                .send(Cards.NEWS)
                .send(Cards.HAND, (peer, hand) -> hand.value().player().equals(peer))
                .receive(Cards.PLAY, this::isOwnPlay)
                .listen(address);
    }

    private boolean hasTicket(String name, String shown) {
        String ticket = tickets.get(name);
        return ticket != null && MessageDigest.isEqual(ticket.getBytes(UTF_8), shown.getBytes(UTF_8));
    }

    private boolean isOwnPlay(String peer, Message<Play> play) {
        boolean own = peer.equals(play.value().player());
        if (!own) {
            bridge.join().kick(peer, "you may play only your own cards");
        }
        return own;
    }

    private void deal() {
        List<Integer> deck = new ArrayList<>(
                IntStream.rangeClosed(1, CARDS_A_HAND * tickets.size()).boxed().toList());
        Collections.shuffle(deck, new Random(seed));
        for (String player : tickets.keySet()) {
            int first = CARDS_A_HAND * hands.size();
            give(new Hand(
                    player,
                    deck.subList(first, first + CARDS_A_HAND).stream().sorted().toList()));
        }
    }

    /** Retained, so that a player who drops out gets it back on joining again. */
    private void give(Hand hand) {
        hands.put(hand.player(), hand);
        int seat = List.copyOf(tickets.keySet()).indexOf(hand.player());
        bus.begin(Cards.HAND).to(seat).value(hand).retain().post();
    }

    /** The filter has checked who speaks. Whether the move is allowed is the game's business. */
    private void play(Play play) {
        List<Integer> cards =
                new ArrayList<>(Objects.requireNonNull(hands.get(play.player())).cards());
        if (trick.containsKey(play.player()) || !cards.remove(Integer.valueOf(play.card()))) {
            return;
        }
        give(new Hand(play.player(), cards));
        trick.put(play.player(), play.card());
        bus.post(Cards.NEWS, play.player() + " plays " + play.card());
        if (trick.size() == hands.size()) {
            String winner = Collections.max(trick.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            bus.post(Cards.NEWS, winner + " takes the trick");
            trick.clear();
            tricksLeft.countDown();
        }
    }
}
