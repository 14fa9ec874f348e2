package io.tickbus.internal.inbox;

import static io.tickbus.harness.Waits.PATIENCE_SECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Draft;
import io.tickbus.Inbox;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads are told apart by what they are, and not by what their {@code getId} says. */
class ThreadIdentityTest extends BusFixture {
    private static <V> V callAs(long id, Callable<V> call) throws Exception {
        FutureTask<V> task = new FutureTask<>(call);
        new Thread(task) {
            @Override
            public long getId() {
                return id;
            }
        }.start();
        return task.get(PATIENCE_SECONDS, SECONDS);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void impostorOfTheDrainingThreadCannotDispatch(boolean bothOverride) throws Exception {
        Inbox game = openListening("game");
        game.subscribe(Pong.TOPIC, m -> {
            long id = Thread.currentThread().getId();
            assertThatThrownBy(() -> callAs(id, () -> draft(1).dispatch(game)))
                    .hasMessageContaining("already being drained");
        });
        bus.post(Pong.TOPIC);

        int taken = bothOverride ? callAs(0, game::drain) : game.drain();

        assertThat(taken).isOne();
        assertThat(heard).isEmpty();
    }

    @Test
    void impostorCannotEndAnotherThreadsDraft() {
        Draft<Ping> mine = draft(1);

        assertThatThrownBy(() -> callAs(Thread.currentThread().getId(), mine::tryPost))
                .hasMessageContaining("belongs to");
    }

    @Test
    void threadThatOverridesItsIdStillNestsDispatches() throws Exception {
        Inbox game = openListening("game");
        game.subscribe(Pong.TOPIC, m -> draft(1).dispatch(game));

        callAs(-1, () -> bus.begin(Pong.TOPIC).dispatch(game));

        assertThat(heard).containsExactly(1);
    }
}
