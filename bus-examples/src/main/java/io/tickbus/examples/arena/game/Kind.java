package io.tickbus.examples.arena.game;

/** What an entity is. The three swarms fight each other and the player. */
public enum Kind {
    /** The swarm whose touch sets fire. */
    EMBER(4.5f, 12),
    TIDE(4.5f, 18),
    DUSK(4.5f, 18),
    PLAYER(11, 100),
    BULLET(7, 0);

    final float radius;
    private final float health;

    Kind(float radius, float health) {
        this.radius = radius;
        this.health = health;
    }

    public float fullHealth() {
        return health;
    }

    public boolean isDrone() {
        return this != PLAYER && this != BULLET;
    }

    boolean fights(Kind other) {
        return this != other && (isDrone() || other.isDrone());
    }
}
