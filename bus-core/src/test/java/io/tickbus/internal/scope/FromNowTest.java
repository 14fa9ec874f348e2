package io.tickbus.internal.scope;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Batch;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.util.List;
import org.junit.jupiter.api.Test;

class FromNowTest extends BusFixture {
    @OnInboxAndWorker
    void scopeAndItsChildrenHearOnlyWhatIsPostedAfterItWasMade(Kind kind) {
        Recipient game = open(kind);
        game.hold();
        ping(0);
        Scope level = game.scope().newScopeFromNow();
        ping(1);
        Scope inner = level.newScopeFromNow();
        ping(2);
        List<Integer> all = Ping.heardBy(game.scope());
        List<Integer> child = Ping.heardBy(level.newScope(5).newScope("child"));
        inner.subscribeAll(m -> noteNumber(m.as(Ping.TOPIC)));

        game.deliver();

        assertThat(all).containsExactly(0, 1, 2);
        assertThat(child).containsExactly(1, 2);
        assertThat(heard).containsExactly(2);
    }

    @Test
    void busyTopicsOldBacklogIsSkippedToo() {
        use(builder());
        Inbox game = bus.inbox("game").open();
        Inbox narrow = bus.inbox("narrow").only(Ping.TOPIC).open();
        for (int n = 0; n < 2 * Ping.HOT; n++) {
            ping(-1);
            bus.post(Pong.TOPIC);
        }
        List<Integer> wide = Ping.heardBy(game.newScopeFromNow());
        List<Integer> selective = Ping.heardBy(narrow.newScopeFromNow());
        pings(2 * Ping.HOT);

        game.drain();
        narrow.drain();

        assertThat(wide).isEqualTo(upTo(2 * Ping.HOT)).isEqualTo(selective);
    }

    @Test
    void batchesAndTimersCountFromWhenTheyReachTheBus() {
        Inbox game = bus.openInbox("game");
        Batch batch = bus.newBatch(4);
        Timeline time = bus.newTimeline();
        Ping.draft(batch, 1).post();
        draft(2).postAfter(time, 1);

        List<Integer> got = Ping.heardBy(game.newScopeFromNow());
        batch.flush();
        time.advance(1, game);

        assertThat(got).containsExactly(1, 2);
    }

    @OnInboxAndWorker
    void retainedValuesAreThoseOfTheMomentOfTheCall(Kind kind) {
        Recipient game = open(kind);
        draft(0).to(1).retain().post();
        game.deliver();
        game.hold();
        bus.forget(Ping.TOPIC);
        draft(1).retain().post();
        draft(2).retain().post();
        Scope level = game.scope().newScopeFromNow();
        draft(3).retain().post();

        level.subscribeRetained(Ping.TOPIC, this::noteNumber);
        game.deliver();

        assertThat(heard).containsExactly(2, 3);
    }

    @Test
    void olderMessagesAreNeitherKeptForItNorHeardByIt() {
        Inbox game = bus.openInbox("game");
        game.subscribeUnheard(m -> heard.add("unheard"));
        ping(0);
        Scope level = game.newScopeFromNow();
        level.subscribe(Ping.TOPIC, this::noteNumber);
        level.pause();
        ping(1);

        game.drain();
        level.resume();
        game.drain();

        assertThat(heard).containsExactly("unheard", 1);
    }
}
