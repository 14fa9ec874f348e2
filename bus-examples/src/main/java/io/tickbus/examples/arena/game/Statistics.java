package io.tickbus.examples.arena.game;

import io.tickbus.Message;
import io.tickbus.Publisher;
import io.tickbus.Scope;
import io.tickbus.Topic;
import io.tickbus.examples.arena.game.Messages.Died;
import io.tickbus.examples.arena.game.Messages.LevelStarted;
import io.tickbus.examples.arena.game.Messages.Moved;
import io.tickbus.examples.arena.game.Messages.Score;
import org.agrona.collections.Long2LongCounterMap;

/** Counts every message and keeps the score. Runs on a worker, so read it only after {@link Arena#awaitWorkers()}. */
public final class Statistics {
    private final Long2LongCounterMap counts = new Long2LongCounterMap(128, 0.5f, 0);
    private final Publisher bus;
    private long deaths;
    private int kills;
    private long checksumOfMoves;

    Statistics(Publisher bus) {
        this.bus = bus;
    }

    public long count(Topic<?> topic) {
        return counts.get(topic.id());
    }

    public long deaths() {
        return deaths;
    }

    /** The drones that the player has destroyed in this level. */
    public int kills() {
        return kills;
    }

    /** Two games that agree in this have all but surely put every body in the same place in every frame. */
    public long checksumOfMoves() {
        return checksumOfMoves;
    }

    void attach(Scope scope) {
        scope.subscribeAll(m -> counts.incrementAndGet(m.topic().id()));
        scope.subscribe(LevelStarted.TOPIC, m -> score(0));
        scope.subscribe(Died.TOPIC, this::onDied);
        scope.subscribe(Moved.TOPIC, this::onMoved);
    }

    private void onMoved(Message<Moved> m) {
        checksumOfMoves = 31 * checksumOfMoves + Float.hashCode(m.get(Moved.X));
        checksumOfMoves = 31 * checksumOfMoves + Float.hashCode(m.get(Moved.Y));
    }

    private void onDied(Message<Died> m) {
        Kind kind = World.kindOf(World.entityOf(m));
        if (kind != Kind.BULLET) {
            deaths++;
        }
        if (kind.isDrone() && m.get(Died.BY) == World.PLAYER) {
            score(kills + 1);
        }
    }

    private void score(int newKills) {
        kills = newKills;
        bus.begin(Score.TOPIC).set(Score.KILLS, kills).retain().post();
    }
}
