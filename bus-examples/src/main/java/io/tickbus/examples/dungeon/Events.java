package io.tickbus.examples.dungeon;

/** All that can happen. These are plain classes, which know nothing of the bus. */
final class Events {
    private Events() {}

    enum Item {
        KEY,
        POTION,
        SWORD
    }

    record Monster(long id, String name, int health, int strength, Item loot) {
        @Override
        public String toString() {
            return name;
        }
    }

    /** What the player asks for. */
    sealed interface Command {}

    record Enter(String room) implements Command {}

    record Attack(Monster monster) implements Command {}

    record Drink() implements Command {}

    record Open(String door) implements Command {}

    /** What the journal tells of. */
    sealed interface News {}

    record RoomEntered(String room) implements News {}

    record MonsterAppeared(Monster monster) implements News {}

    record ItemFound(Item item) implements News {}

    record PotionDrunk(int healed) implements News {}

    record LevelGained(int level) implements News {}

    record DoorOpened(String door) implements News {}

    record DoorHeld(String door, String reason) implements News {}

    record QuestStarted(String goal) implements News {}

    record QuestCompleted(String goal) implements News {}

    /** A family within the family. */
    sealed interface Combat extends News {}

    record MonsterHit(Monster monster, int damage) implements Combat {}

    record HeroHit(Monster by, int damage) implements Combat {}

    record MonsterDied(Monster monster) implements Combat {}

    record ExperienceGained(int points) {}

    record HealthChanged(int health) {}

    /** Asked before a door opens. Any handler may forbid it. */
    static final class DoorOpening {
        final String door;
        boolean vetoed;
        String reason = "";

        DoorOpening(String door) {
            this.door = door;
        }

        void veto(String why) {
            vetoed = true;
            reason = why;
        }
    }

    enum Phase {
        STARTED,
        WON
    }
}
