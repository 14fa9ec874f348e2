package io.tickbus.internal.scope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import org.junit.jupiter.api.Test;

class ForgetsTest extends BusFixture {
    private void noteForget(Message<Ping> forget) {
        heard.add((forget.hasTarget() ? "forget " + forget.target() : "forget all") + ", n=" + forget.get(Ping.N));
    }

    @OnInboxAndWorker
    void forgetIsHeardInItsPlaceAndByNobodyElse(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribeForgets(Ping.TOPIC, this::noteForget);
        game.scope().subscribe(Ping.TOPIC, this::noteNumber);
        game.scope().subscribe(Ping.TOPIC, 7, note("entity"));
        game.scope().subscribeAll(8, noteAny("all of 8"));
        game.scope().subscribeUnheard(noteAny("unheard"));

        draft(1).to(7).retain().post();
        bus.forget(Ping.TOPIC, 7);
        bus.forget(Ping.TOPIC, 8);
        bus.forget(Pong.TOPIC);
        ping(2);
        bus.forget(Ping.TOPIC);
        game.deliver();

        assertThat(heard).containsExactly(1, "entity", "forget 7, n=0", "forget 8, n=0", 2, "forget all, n=0");
    }

    @Test
    void prioritiesPausesAndOnlyApplyAsToAnyMessage() {
        Inbox game = bus.inbox("game").only(Ping.TOPIC).open();
        Scope hud = game.newScope("hud", 0);
        hud.subscribeForgets(Ping.TOPIC, this::noteForget);
        game.newScope("veto", 1).subscribeForgets(Ping.TOPIC, m -> {
            if (m.target() == 1) {
                m.consume();
            }
        });
        hud.pause();
        bus.forget(Ping.TOPIC, 1);
        bus.forget(Ping.TOPIC, 2);
        game.drain();
        assertThat(heard).isEmpty();

        hud.resume();
        game.drain();

        assertThat(heard).containsExactly("forget 2, n=0");
        assertThatThrownBy(() -> game.subscribeForgets(Pong.TOPIC, m -> {})).hasMessageContaining("only(");
    }

    @Test
    void itIsNoSubscriberToTheTopicsMessagesButExplainListsIt() {
        bus.openInbox("game").newScope("hud", 3).subscribeForgets(Ping.TOPIC, this::noteForget);

        assertThat(bus.hasSubscribers(Ping.TOPIC)).isFalse();
        assertThat(bus.explain(Ping.TOPIC)).contains("hud", "priority 3", "forgets only");
    }

    @Test
    void copyOfAForgetThatIsDispatchedReachesOnlyThoseWhoAskedForForgets() {
        Inbox game = openListening("game");
        Inbox mirror = bus.openInbox("mirror");
        game.subscribeForgets(Ping.TOPIC, this::noteForget);
        draft(1).dispatch(game);
        mirror.subscribeForgets(Ping.TOPIC, m -> bus.beginCopy(m).dispatch(game));

        bus.forget(Ping.TOPIC, 7);
        mirror.drain();

        assertThat(heard).containsExactly(1, "forget 7, n=0");
    }
}
