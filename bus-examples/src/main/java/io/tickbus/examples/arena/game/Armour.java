package io.tickbus.examples.arena.game;

import static io.tickbus.examples.arena.game.World.MILLISECOND;
import static io.tickbus.examples.arena.game.World.PLAYER;

import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.examples.arena.game.Messages.Cause;
import io.tickbus.examples.arena.game.Messages.Spawned;
import java.io.IOException;

/** What stands between a blow and a fighter: the dusk swarm's plating, and the player's shield on arrival. */
final class Armour {
    private static final long SHIELD = 1000 * MILLISECOND;

    private final Timeline timeline;
    private long shieldedUntil;

    Armour(Timeline timeline) {
        this.timeline = timeline;
    }

    void attach(Scope scope) {
        scope.subscribe(Spawned.TOPIC, PLAYER, m -> shieldedUntil = timeline.now() + SHIELD);
        scope.subscribe(Blow.TOPIC, PLAYER, this::shield);
        scope.subscribe(Blow.TOPIC, Armour::plating);
    }

    void keepIn(Memory memory) throws IOException {
        shieldedUntil = memory.keep(shieldedUntil);
    }

    private void shield(Message<Blow> m) {
        if (timeline.now() < shieldedUntil) {
            m.consume();
        }
    }

    private static void plating(Message<Blow> m) {
        if (World.kindOf(World.entityOf(m)) == Kind.DUSK && m.value().cause == Cause.RAM) {
            m.value().amount /= 2;
        }
    }
}
