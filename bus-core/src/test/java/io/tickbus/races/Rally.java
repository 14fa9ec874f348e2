package io.tickbus.races;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.IntField;
import io.tickbus.Scope;
import io.tickbus.Topic;
import java.util.List;

/**
 * Players who pass a ball round, each time by a handler or by an action, until its count runs out. A settle that
 * returns in mid-rally finds a stroke missing. The counts are plain fields, so it must also make them visible.
 */
final class Rally {
    static final Topic<Rally> BALL = Topic.named("races.ball");

    private static final IntField<Rally> LEFT = BALL.intField("left");

    private final Bus bus;
    private final List<Player> players;
    private long served;

    Rally(Bus bus, List<Scope> scopes) {
        this.bus = bus;
        players = scopes.stream().map(Player::new).toList();
        for (int id = 0; id < players.size(); id++) {
            scopes.get(id)
                    .subscribe(BALL, id, m -> players.get((int) m.target()).receive(m.get(LEFT)));
        }
    }

    /** Starts a rally, once the last has ended. */
    void serve(int strokes) {
        served += strokes;
        pass(strokes);
    }

    /** Returns how many messages the rallies so far take. */
    long served() {
        return served;
    }

    void checkEnded() {
        assertThat(players.stream().mapToLong(player -> player.strokes).sum())
                .as("strokes played when the bus had settled")
                .isEqualTo(served);
    }

    private void pass(int left) {
        if (left > 0) {
            bus.begin(BALL).to(left % players.size()).set(LEFT, left).post();
        }
    }

    private final class Player {
        long strokes;
        private int held;

        Player(Scope scope) {
            scope.afterDrain(this::play);
        }

        void receive(int left) {
            held = left;
            if (left % 3 != 0) {
                play();
            }
        }

        private void play() {
            int left = held;
            if (left > 0) {
                held = 0;
                pass(left - 1);
                strokes++; // after the post, so that a settle must wait for this call to return
            }
        }
    }
}
