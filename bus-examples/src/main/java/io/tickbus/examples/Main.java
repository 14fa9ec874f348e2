package io.tickbus.examples;

import io.tickbus.examples.arena.ArenaCommand;
import io.tickbus.examples.cards.Cards;
import io.tickbus.examples.dungeon.Dungeon;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Runs the example that the command line names, or lists them all. */
@Command(
        name = "bus-examples",
        synopsisSubcommandLabel = "NAME",
        commandListHeading = "Examples:%n",
        subcommands = {Hello.class, Ecs.class, GameObjects.class, Dungeon.class, ArenaCommand.class, Cards.class})
public final class Main implements Runnable {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public void run() {
        CommandLine.usage(this, System.out);
    }
}
