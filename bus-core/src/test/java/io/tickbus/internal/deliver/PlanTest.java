package io.tickbus.internal.deliver;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Topic;
import io.tickbus.TopicBatch;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Ping;
import io.tickbus.internal.inbox.InboxCore;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.route.Subscriber;
import io.tickbus.internal.schema.Schemas;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which way an inbox's messages take. No handler can tell, so these tests look inside. */
class PlanTest extends BusFixture {
    private static final Topic<Void> MENU = Topic.named("test.plan.menu");
    private static final int PING = Header.of(Schemas.of(Ping.TOPIC).index());

    private final Inbox game = bus.openInbox("game");
    private final Delivery delivery = InboxCore.of(game).delivery;
    private final Routes routes = delivery.lists.routes;

    private Plan.Way way() {
        delivery.plan.update(routes.version());
        return delivery.plan.way;
    }

    private CallList listOfPings() {
        return CallList.of(routes.table(), PING, delivery.plan.withEverything);
    }

    @Test
    void pausedScopeLeavesOtherTopicsOnTheFastWay() {
        game.subscribe(Ping.TOPIC, this::noteNumber);
        Scope menu = game.newScope();
        menu.subscribe(MENU, note("menu"));

        menu.pause();
        pings(2);
        game.drain();

        assertThat(way()).isEqualTo(Plan.Way.BY_TOPIC);
        assertThat(delivery.plan.spares(listOfPings())).isTrue();
    }

    @Test
    void inboxThatOnlyDispatchesIsFastAgainAfterAPause() {
        game.pause();
        game.resume();

        draft(1).dispatch(game);

        assertThat(way()).isEqualTo(Plan.Way.FAST);
    }

    @Test
    void longRunMakesItsListOnce() {
        use(builder(1024));
        Inbox large = bus.openInbox("large");
        CallLists lists = InboxCore.of(large).delivery.lists;
        large.subscribe(Ping.TOPIC, m -> heard.add(CallList.of(lists.routes.table(), PING, true)));
        large.subscribeAll(m -> {});

        try (TopicBatch<Ping> batch = bus.newBatch(Ping.TOPIC, 100)) {
            upTo(100).forEach(n -> batch.add());
        }
        large.drain();

        assertThat(heard.stream().filter(list -> list != CallList.UNLISTED).distinct())
                .hasSize(1);
    }

    /** The turn stands for a scope that another thread resumes just then, and that must get what it kept first. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void turnThatChangesItsMindWhileItIsAskedHasItsSay(boolean ofEntity) {
        if (ofEntity) {
            game.subscribe(Ping.TOPIC, 7, this::noteNumber);
        } else {
            game.subscribe(Ping.TOPIC, this::noteNumber);
        }
        Turn onlooker = () -> Turn.Interest.MESSAGES;
        delivery.plan.use(List.of(onlooker, new Turn() {
            private Interest interest = Interest.SOME_SUBSCRIBERS;

            @Override
            public Interest interest() {
                return interest;
            }

            @Override
            public boolean concerns(Subscriber subscriber) {
                interest = Interest.SUBSCRIBERS;
                routes.touch();
                return false;
            }

            @Override
            public Verdict admit(Subscriber subscriber, Delivery asking) {
                heard.add("asked");
                return Verdict.LATER;
            }
        }));

        draft(1).to(7).post();
        game.drain();

        assertThat(heard).containsExactly("asked");
    }
}
