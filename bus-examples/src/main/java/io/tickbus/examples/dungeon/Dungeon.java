package io.tickbus.examples.dungeon;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Worker;
import io.tickbus.examples.dungeon.Events.Attack;
import io.tickbus.examples.dungeon.Events.Combat;
import io.tickbus.examples.dungeon.Events.DoorOpened;
import io.tickbus.examples.dungeon.Events.Drink;
import io.tickbus.examples.dungeon.Events.Enter;
import io.tickbus.examples.dungeon.Events.HealthChanged;
import io.tickbus.examples.dungeon.Events.News;
import io.tickbus.examples.dungeon.Events.Open;
import io.tickbus.examples.dungeon.Events.Phase;
import io.tickbus.examples.dungeon.Events.QuestCompleted;
import io.tickbus.examples.dungeon.Events.QuestStarted;
import java.util.List;
import picocli.CommandLine.Command;

/** Plays a short game, one command a frame, while a worker writes the journal. */
@Command(name = "dungeon", description = "A game of twenty event classes, with no topic in sight.")
public final class Dungeon implements Runnable {
    private static final String GOAL = "open the gate";
    private static final List<Events.Command> PLAYER = List.of(
            new Open("gate"),
            new Enter("cellar"),
            new Attack(Monsters.RAT),
            new Enter("hall"),
            new Attack(Monsters.ORC),
            new Attack(Monsters.ORC),
            new Open("gate"),
            new Attack(Monsters.BAT),
            new Drink(),
            new Open("gate"));

    // Only the worker touches these.
    private int combatEvents;
    private int lowestHealth = Integer.MAX_VALUE;

    @Override
    public void run() {
        try (Bus bus = Bus.create()) {
            Inbox main = bus.openInbox("main");
            new Hero(bus, main).listen();
            Monsters.live(bus, main);
            main.on(DoorOpened.class, opened -> bus.post(new QuestCompleted(GOAL)));
            main.on(QuestCompleted.class, completed -> bus.post(Phase.WON));
            keepJournal(bus.startWorker("journal"));

            bus.post(Phase.STARTED);
            bus.post(new QuestStarted(GOAL));
            for (Events.Command command : PLAYER) {
                bus.post(command);
                main.drain();
            }
        }
    }

    private void keepJournal(Worker journal) {
        journal.on(News.class, System.out::println); // all twelve classes of the family
        journal.on(Combat.class, event -> combatEvents++);
        journal.on(HealthChanged.class, changed -> lowestHealth = Math.min(lowestHealth, changed.health()));
        journal.on(Phase.class, phase -> {
            if (phase == Phase.WON) {
                System.out.println("Won after " + combatEvents + " events of combat; health fell to " + lowestHealth);
            }
        });
    }
}
