package io.tickbus.examples.dungeon;

import io.tickbus.Inbox;
import io.tickbus.Publisher;
import io.tickbus.examples.dungeon.Events.Attack;
import io.tickbus.examples.dungeon.Events.DoorHeld;
import io.tickbus.examples.dungeon.Events.DoorOpened;
import io.tickbus.examples.dungeon.Events.DoorOpening;
import io.tickbus.examples.dungeon.Events.Drink;
import io.tickbus.examples.dungeon.Events.Enter;
import io.tickbus.examples.dungeon.Events.ExperienceGained;
import io.tickbus.examples.dungeon.Events.HealthChanged;
import io.tickbus.examples.dungeon.Events.HeroHit;
import io.tickbus.examples.dungeon.Events.Item;
import io.tickbus.examples.dungeon.Events.ItemFound;
import io.tickbus.examples.dungeon.Events.LevelGained;
import io.tickbus.examples.dungeon.Events.MonsterHit;
import io.tickbus.examples.dungeon.Events.Open;
import io.tickbus.examples.dungeon.Events.PotionDrunk;
import io.tickbus.examples.dungeon.Events.RoomEntered;
import java.util.EnumSet;
import java.util.Set;

/** Carries out the player's commands, and keeps the hero's health, pack and level. */
final class Hero {
    private static final int FULL_HEALTH = 20;
    private static final int POINTS_A_LEVEL = 10;

    private final Publisher bus;
    private final Inbox main;
    private final Set<Item> pack = EnumSet.noneOf(Item.class);
    private int health = FULL_HEALTH;
    private int points;

    Hero(Publisher bus, Inbox main) {
        this.bus = bus;
        this.main = main;
    }

    void listen() {
        main.on(Enter.class, enter -> bus.post(new RoomEntered(enter.room())));
        main.on(Attack.class, this::attack);
        main.on(Drink.class, drink -> drink());
        main.on(Open.class, this::open);
        main.on(HeroHit.class, hit -> setHealth(health - hit.damage()));
        main.on(ItemFound.class, found -> pack.add(found.item()));
        main.on(ExperienceGained.class, this::learn);
        main.on(DoorOpening.class, opening -> {
            if (!pack.contains(Item.KEY)) {
                opening.veto("it is locked");
            }
        });
    }

    private void attack(Attack attack) {
        MonsterHit hit = new MonsterHit(attack.monster(), pack.contains(Item.SWORD) ? 8 : 3);
        bus.begin(hit).to(attack.monster().id()).post();
    }

    private void drink() {
        if (pack.remove(Item.POTION)) {
            bus.post(new PotionDrunk(FULL_HEALTH - health));
            setHealth(FULL_HEALTH);
        }
    }

    /** A post would be handled later, so the question is dispatched, and then what came of it is posted. */
    private void open(Open open) {
        DoorOpening opening = new DoorOpening(open.door());
        bus.begin(opening).dispatch(main);
        bus.post(opening.vetoed ? new DoorHeld(opening.door, opening.reason) : new DoorOpened(opening.door));
    }

    private void learn(ExperienceGained gained) {
        int before = points / POINTS_A_LEVEL;
        points += gained.points();
        if (points / POINTS_A_LEVEL > before) {
            bus.post(new LevelGained(1 + points / POINTS_A_LEVEL));
        }
    }

    private void setHealth(int now) {
        health = now;
        bus.post(new HealthChanged(now));
    }
}
