package io.tickbus.examples.cards;

import io.tickbus.Topic;
import java.util.List;
import picocli.CommandLine.Command;

/** The game's messages, and the command that starts either side of it. */
@Command(
        name = "cards",
        description = "A card game's server and its players, each in a process of their own.",
        subcommands = {Dealer.class, Player.class})
public final class Cards {
    /** Retained for each seat, and sent to its player alone. */
    static final Topic<Hand> HAND = Topic.of("cards.hand", Hand.class);
    /** What a player asks to do. */
    static final Topic<Play> PLAY = Topic.of("cards.play", Play.class);
    /** What all at the table see. */
    static final Topic<String> NEWS = Topic.of("cards.news", String.class);

    record Hand(String player, List<Integer> cards) {}

    record Play(String player, int card) {}

    private Cards() {}
}
