package io.tickbus.internal.route;

import static io.tickbus.harness.Refusals.assertMisuse;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Subscription;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.util.List;
import org.junit.jupiter.api.Test;

class TargetTest extends BusFixture {
    @OnInboxAndWorker
    void messageGoesToItsTargetsSubscriptionsAndToThoseThatNameNoTarget(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribe(Ping.TOPIC, 7, note("ping 7"));
        game.scope().subscribe(Ping.TOPIC, 8, note("ping 8"));
        game.scope().subscribe(Pong.TOPIC, 7, note("pong 7"));
        game.scope().subscribe(Ping.TOPIC, note("ping"));
        game.scope().subscribe(Pong.TOPIC, note("pong"));
        game.scope().subscribeAll(7, noteAny("all 7"));
        game.scope().subscribeAll(8, noteAny("all 8"));
        game.scope().subscribeAll(noteAny("all"));

        draft(0).to(7).post();
        draft(0).to(9).post();
        bus.begin(Chat.TOPIC).to(8).value(new Chat("gg")).post();
        game.catchUp();

        assertThat(heard).containsExactly("ping 7", "ping", "all 7", "all", "ping", "all", "all 8", "all");
    }

    @OnInboxAndWorker
    void anyLongIsATarget(Kind kind) {
        Recipient game = open(kind);
        List<Long> targets = List.of(0L, -1L, 1L, 1L << 32, Long.MIN_VALUE, Long.MAX_VALUE);
        for (long target : targets) {
            game.scope().subscribe(Ping.TOPIC, target, m -> {
                assertThat(m.hasTarget()).isTrue();
                assertThat(m.target()).isEqualTo(target);
                heard.add(target);
            });
        }

        targets.forEach(target -> draft(0).to(target).post());
        game.catchUp();

        assertThat(heard).isEqualTo(targets);
    }

    @OnInboxAndWorker
    void messageWithNoTargetGoesOnlyToSubscriptionsThatNameNone(Kind kind) {
        use(builder().capacity(1));
        Recipient game = open(kind);
        draft(0).to(7).post();
        game.catchUp();
        for (long target : List.of(7L, 0L, -1L, Long.MIN_VALUE)) {
            game.scope().subscribe(Ping.TOPIC, target, note("targeted"));
            game.scope().subscribeAll(target, noteAny("targeted"));
        }
        game.scope().subscribe(Ping.TOPIC, m -> {
            heard.add(m.hasTarget());
            assertMisuse(m::target, "fixture.ping", "hasTarget");
        });

        ping(1);
        bus.post(Ping.TOPIC);
        game.catchUp();

        assertThat(heard).containsExactly(false, false);
    }

    @Test
    void fewSurvivorsOfManyEntitiesAreStillFound() {
        Inbox inbox = bus.openInbox("game");
        List<Subscription> entities = upTo(2_000).stream()
                .map(n -> inbox.subscribe(Ping.TOPIC, n, this::noteNumber))
                .toList();
        inbox.drain();

        entities.subList(10, 2_000).forEach(Subscription::close);
        inbox.drain();
        upTo(20).forEach(n -> draft(n).to(n).post());
        inbox.drain();

        assertThat(heard).isEqualTo(upTo(10));
    }

    @Test
    void lastTargetGivenWins() {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribeAll(m -> heard.add(m.target()));

        draft(0).to(1).to(2).post();
        inbox.drain();

        assertThat(heard).containsExactly(2L);
    }

    @OnInboxAndWorker
    void targetCanBeLeftAndTakenAgain(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribe(Ping.TOPIC, 8, note("neighbour"));
        for (String life : List.of("first", "second")) {
            try (Subscription entity = game.scope().subscribe(Ping.TOPIC, 7, note(life))) {
                draft(0).to(7).post();
                game.catchUp();
            }
            draft(0).to(7).post();
            draft(0).to(8).post();
            game.catchUp();
        }

        assertThat(heard).containsExactly("first", "neighbour", "second", "neighbour");
    }
}
