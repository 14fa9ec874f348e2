package io.tickbus.internal.scope;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A future of {@code next} does not stay pending once no message can come. */
class NextAfterCloseTest extends BusFixture {
    private final Inbox game = bus.openInbox("game");

    @Test
    void drainToTheEndOfAClosedBusCancelsThoseThatGotNothing() {
        CompletableFuture<Message<Ping>> answered = game.next(Ping.TOPIC, 1);
        CompletableFuture<Message<Ping>> unanswered = game.newScope().next(Ping.TOPIC, 2);
        ping(0);
        draft(1).to(1).post();
        bus.close();

        game.drain(1);
        assertThat(unanswered).isNotDone();
        game.drain();

        assertThat(answered).isCompleted();
        assertThat(unanswered).isCancelled();
    }

    @Test
    void withNothingLeftToDrainTheCloseItselfCancels() {
        CompletableFuture<Message<Ping>> before = game.next(Ping.TOPIC);

        bus.close();

        assertThat(before).isCancelled();
        assertThat(game.next(Ping.TOPIC)).isCancelled();
    }

    @Test
    void pausedScopeThatHasKeptTheAnswerStillGetsIt() {
        Scope world = game.newScope();
        CompletableFuture<Message<Ping>> answered = world.next(Ping.TOPIC);
        CompletableFuture<Message<Pong>> unanswered = world.next(Pong.TOPIC);
        world.pause();
        ping(1);
        bus.close();
        game.drain();

        world.resume();
        game.drain();

        assertThat(answered).isCompleted();
        assertThat(unanswered).isCancelled();
    }
}
