package io.tickbus.examples.arena.game;

import io.tickbus.Message;
import io.tickbus.Publisher;
import io.tickbus.Scope;
import io.tickbus.Topic;
import io.tickbus.examples.arena.game.Messages.Died;
import io.tickbus.examples.arena.game.Messages.Health;
import io.tickbus.examples.arena.game.Messages.LevelStarted;
import io.tickbus.examples.arena.game.Messages.Moved;
import io.tickbus.examples.arena.game.Messages.Score;
import io.tickbus.examples.arena.game.Messages.Status;
import java.io.IOException;
import java.util.List;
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
        for (Topic<?> retained :
                List.of(Status.TOPIC, Health.TOPIC, Score.TOPIC)) { // loading a checkpoint forgets them
            scope.subscribeForgets(
                    retained, m -> counts.incrementAndGet(m.topic().id()));
        }
        scope.subscribe(LevelStarted.TOPIC, m -> score(0));
        scope.subscribe(Died.TOPIC, this::onDied);
        scope.subscribe(Moved.TOPIC, this::onMoved);
    }

    void keepIn(Memory memory) throws IOException {
        // Not the counts, which are set against the figures of the bus in this process.
        deaths = memory.keep(deaths);
        kills = memory.keep(kills);
        checksumOfMoves = memory.keep(checksumOfMoves);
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
