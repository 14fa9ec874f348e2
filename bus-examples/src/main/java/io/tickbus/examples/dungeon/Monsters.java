package io.tickbus.examples.dungeon;

import io.tickbus.Publisher;
import io.tickbus.Scope;
import io.tickbus.examples.dungeon.Events.DoorOpening;
import io.tickbus.examples.dungeon.Events.ExperienceGained;
import io.tickbus.examples.dungeon.Events.HeroHit;
import io.tickbus.examples.dungeon.Events.Item;
import io.tickbus.examples.dungeon.Events.ItemFound;
import io.tickbus.examples.dungeon.Events.Monster;
import io.tickbus.examples.dungeon.Events.MonsterAppeared;
import io.tickbus.examples.dungeon.Events.MonsterDied;
import io.tickbus.examples.dungeon.Events.MonsterHit;
import io.tickbus.examples.dungeon.Events.RoomEntered;
import java.util.List;
import java.util.Map;

/** Fills the rooms. Each monster listens in a scope of its own, which closes when it dies. */
final class Monsters {
    static final Monster RAT = new Monster(1, "rat", 3, 1, Item.SWORD);
    static final Monster ORC = new Monster(2, "orc", 12, 6, Item.KEY);
    static final Monster BAT = new Monster(3, "bat", 2, 1, Item.POTION);

    private static final Map<String, List<Monster>> BY_ROOM = Map.of("cellar", List.of(RAT), "hall", List.of(ORC, BAT));

    private Monsters() {}

    static void live(Publisher bus, Scope dungeon) {
        dungeon.on(RoomEntered.class, entered -> {
            for (Monster monster : BY_ROOM.getOrDefault(entered.room(), List.of())) {
                bus.post(new MonsterAppeared(monster));
            }
        });
        dungeon.on(MonsterAppeared.class, appeared -> new Living(bus, dungeon.newScope(), appeared.monster()).listen());
    }

    private static final class Living {
        private final Publisher bus;
        private final Scope scope;
        private final Monster monster;
        private int health;

        Living(Publisher bus, Scope scope, Monster monster) {
            this.bus = bus;
            this.scope = scope;
            this.monster = monster;
            health = monster.health();
        }

        void listen() {
            scope.on(MonsterHit.class, monster.id(), this::suffer);
            scope.on(DoorOpening.class, opening -> opening.veto("the " + monster.name() + " is in the way"));
        }

        private void suffer(MonsterHit hit) {
            health -= hit.damage();
            if (health > 0) {
                bus.post(new HeroHit(monster, monster.strength()));
                return;
            }
            scope.close();
            bus.post(new MonsterDied(monster));
            bus.post(new ItemFound(monster.loot()));
            bus.post(new ExperienceGained(monster.health()));
        }
    }
}
