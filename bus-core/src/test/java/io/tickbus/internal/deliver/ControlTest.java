package io.tickbus.internal.deliver;

import static io.tickbus.harness.Refusals.assertMisuse;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControlTest extends BusFixture {
    @OnInboxAndWorker
    void handlersOfAHigherPriorityRunEarlierWhateverKindEachIs(Kind kind) {
        Recipient game = open(kind);
        Scope root = game.scope();
        root.newScope(Integer.MIN_VALUE).subscribeAll(noteAny("lowest"));
        root.newScope(-1).subscribe(Ping.TOPIC, 7, note("-1"));
        root.subscribe(Ping.TOPIC, note("default"));
        root.newScope(0).subscribeAll(7, noteAny("0"));
        root.subscribeAll(noteAny("default again"));
        root.newScope(1).subscribe(Ping.TOPIC, note("1"));
        root.newScope(Integer.MAX_VALUE).subscribeAll(7, noteAny("highest"));

        draft(0).to(7).post();
        game.catchUp();

        assertThat(heard).containsExactly("highest", "1", "default", "0", "default again", "-1", "lowest");
    }

    @OnInboxAndWorker
    void childInheritsItsParentsPriorityUnlessGivenItsOwn(Kind kind) {
        Recipient game = open(kind);
        Scope ui = game.scope().newScope(10);
        ui.newScope(1).subscribe(Ping.TOPIC, note("own"));
        game.scope().newScope(5).subscribe(Ping.TOPIC, note("world"));
        ui.newScope().newScope().subscribe(Ping.TOPIC, note("inherited"));

        ping(0);
        game.catchUp();

        assertThat(heard).containsExactly("inherited", "world", "own");
    }

    @OnInboxAndWorker
    void consumeKeepsThatMessageFromTheRemainingHandlers(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribe(Ping.TOPIC, note("topic"));
        game.scope().subscribe(Ping.TOPIC, 7, note("target"));
        game.scope().subscribeAll(noteAny("all"));
        game.scope().newScope(1).subscribe(Ping.TOPIC, click -> {
            if (click.get(Ping.N) < 2) {
                click.consume();
            }
            noteNumber(click);
        });

        ping(0);
        draft(1).to(7).post();
        draft(2).to(7).post();
        game.catchUp();

        assertThat(heard).containsExactly(0, 1, 2, "topic", "target", "all");
    }

    @OnInboxAndWorker
    void consumeHoldsForThatInboxOnly(Kind kind) {
        Recipient ui = open(kind);
        ui.scope().subscribeAll(Message::consume);
        Inbox other = openListening("other");

        ping(0);
        ui.catchUp();
        other.drain();

        assertThat(heard).containsExactly(0);
    }

    @Test
    void messageStaysConsumedWhenItsConsumerThenThrows() {
        Inbox inbox = openListening("game");
        inbox.newScope(1).subscribeAll(m -> {
            m.consume();
            throw new IOException();
        });

        ping(0);
        inbox.drain();

        assertThat(heard).isEmpty();
        assertThat(takeFailures()).hasSize(1);
    }

    @Test
    void copyCannotBeConsumed() {
        Inbox inbox = openListening("game");
        inbox.newScope(1).subscribeAll(m -> assertMisuse(m.copy()::consume, "copy"));

        ping(0);
        inbox.drain();

        assertThat(heard).containsExactly(0);
    }

    @OnInboxAndWorker
    void disabledScopeAndItsChildrenSkipMessagesForGood(Kind kind) {
        Recipient game = open(kind);
        Scope paused = game.scope().newScope();
        paused.subscribe(Ping.TOPIC, m -> heard.add("own " + m.get(Ping.N)));
        paused.newScope().newScope().subscribe(Ping.TOPIC, 7, m -> heard.add("child " + m.get(Ping.N)));
        game.scope().subscribe(Ping.TOPIC, this::noteNumber);

        paused.setEnabled(false);
        paused.setEnabled(false);
        paused.newScope().subscribeAll(noteAny("born paused"));
        draft(0).to(7).post();
        game.catchUp();
        paused.setEnabled(true);
        draft(1).to(7).post();
        game.catchUp();

        assertThat(heard).containsExactly(0, "own 1", "child 1", 1, "born paused");
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void childHearsOnlyWhenItAndItsParentAreBothEnabled(boolean parentEnabled, boolean childEnabled) {
        Inbox inbox = bus.openInbox("game");
        Scope child = inbox.newScope();
        child.subscribe(Ping.TOPIC, this::noteNumber);
        child.setEnabled(false);
        inbox.setEnabled(false);

        child.setEnabled(childEnabled);
        inbox.setEnabled(parentEnabled);
        ping(0);

        assertThat(inbox.drain()).isOne();
        assertThat(heard).hasSize(parentEnabled && childEnabled ? 1 : 0);
    }

    @OnInboxAndWorker
    void handlerCanPauseAScopeBeforeTheNextMessage(Kind kind) {
        Recipient game = open(kind);
        Scope world = game.scope().newScope();
        world.subscribe(Ping.TOPIC, this::noteNumber);
        game.scope().subscribe(Pong.TOPIC, m -> world.setEnabled(m.get(Pong.N) == 1));

        ping(0);
        bus.post(Pong.TOPIC);
        ping(-1);
        bus.begin(Pong.TOPIC).set(Pong.N, 1).post();
        ping(1);
        game.catchUp();

        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void disabledScopeSkipsAfterDrainToo() {
        Inbox inbox = bus.openInbox("game");
        inbox.afterDrain(() -> heard.add("end"));
        inbox.setEnabled(false);

        ping(0);
        inbox.drain();

        assertThat(heard).isEmpty();
    }

    @Test
    void enablingAClosedScopeRevivesNothing() {
        Inbox inbox = bus.openInbox("game");
        Scope level = inbox.newScope();
        level.subscribe(Ping.TOPIC, this::noteNumber);
        level.close();

        level.setEnabled(true);
        ping(0);
        inbox.drain();

        assertThat(heard).isEmpty();
    }
}
