package io.tickbus.internal.classes;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Refusals.assertMisuse;
import static io.tickbus.harness.Refusals.assertNullRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Batch;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.ValueHandler;
import io.tickbus.Worker;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Watchlist;
import io.tickbus.internal.classes.Events.Died;
import io.tickbus.internal.classes.Events.ForcedMarch;
import io.tickbus.internal.classes.Events.Harm;
import io.tickbus.internal.classes.Events.Hurt;
import io.tickbus.internal.classes.Events.March;
import io.tickbus.internal.classes.Events.Mood;
import io.tickbus.internal.classes.Events.Open;
import io.tickbus.internal.classes.Events.Order;
import io.tickbus.internal.classes.Events.Spawned;
import io.tickbus.internal.classes.Events.Thunder;
import io.tickbus.internal.classes.Events.Unit;
import io.tickbus.internal.classes.Events.Veto;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Posting events and hearing them by class, together with each other feature of the bus. */
class OnTest extends BusFixture {
    private static final Died DIED = new Died("orc");
    private static final Hurt HURT = new Hurt(3);

    private final Inbox main = bus.openInbox("main");

    private void play(Object... events) {
        for (Object event : events) {
            bus.post(event);
        }
        main.drain();
    }

    @Test
    void handlerGetsTheVeryObjectsOfItsClassAndNoOthers() {
        main.on(Died.class, heard::add);
        main.on(int.class, heard::add);
        main.on(String.class, heard::add);

        play(DIED, HURT, 7, 8L, "text");

        assertThat(heard).containsExactly(DIED, 7, "text").first().isSameAs(DIED);
    }

    @Test
    void sealedTypeHearsEachOfItsClassesOnceInTheOrderPosted() {
        main.on(Unit.class, heard::add);
        Object[] family = {DIED, Mood.ANGRY, new Spawned(1), new March(), HURT, new Order(), Mood.CALM};

        play(new Thunder());
        play(family);

        assertThat(heard).containsExactly(family);
    }

    @Test
    void ordinaryClassDoesNotHearItsSubclassesAndExplainSaysSoOfBoth() {
        main.on(March.class, heard::add);

        play(new ForcedMarch());

        assertThat(heard).isEmpty();
        assertThat(bus.explain(Topic.of(March.class))).contains("does not hear subclasses", "ForcedMarch");
        assertThat(bus.explain(Topic.of(ForcedMarch.class)))
                .contains("no subscribers", "Events$March) does not hear this subclass")
                .doesNotContain("Order");
        assertThat(bus.explain(Topic.of(Died.class))).doesNotContain("note");
    }

    @Test
    void explainTellsOfANamedTopicThatCarriesTheSameClass() {
        record Said() {}
        Topic<Said> named = Topic.of("classes.on.said", Said.class);
        assertThat(bus.explain(named)).doesNotContain("note");

        play(new Said());

        assertThat(bus.explain(named)).contains(Said.class.getName(), "Topic.bind");
        assertThat(bus.explain(Topic.of(Said.class))).contains("classes.on.said", "Topic.bind");
    }

    @Test
    void eventIsAnOrdinaryMessageOfItsClassesTopic() {
        main.newScope("shield", 1).subscribe(Topic.of(Hurt.class), 7, Message::consume);
        main.on(Harm.class, heard::add);
        main.subscribeUnheard(m -> heard.add("unheard " + m.value()));

        bus.begin(HURT).to(7).post();
        bus.post(Topic.of(Died.class), DIED);
        play(new Thunder());

        assertThat(heard).containsExactly(DIED, "unheard Thunder[]");
        assertThat(bus.hasSubscribers(Topic.of(Died.class))).isTrue();
    }

    @Test
    void targetedFamilyHearsOnlyItsEntity() {
        main.on(Harm.class, 7, heard::add);

        bus.begin(HURT).to(7).post();
        bus.begin(new Hurt(9)).to(8).post();
        bus.begin(DIED).to(7).post();
        play(new Died("nobody"));

        assertThat(heard).containsExactly(HURT, DIED);
    }

    @Test
    void familyKeepsItsPlaceAmongOtherSubscriptions() {
        main.on(Died.class, died -> heard.add("before"));
        main.on(Unit.class, unit -> heard.add("family"));
        main.on(Died.class, died -> heard.add("after"));
        main.newScope(1).on(Harm.class, harm -> heard.add("first"));

        play(DIED);

        assertThat(heard).containsExactly("first", "before", "family", "after");
    }

    @Test
    void closingAFamilyInItsHandlerEndsAllOfIt() {
        List<Subscription> family = new ArrayList<>();
        family.add(main.on(Unit.class, unit -> {
            heard.add(unit);
            family.get(0).close();
        }));

        play(HURT, DIED, HURT);
        family.get(0).close();

        assertThat(heard).containsExactly(HURT);
        assertThat(Topic.family(Unit.class)).noneMatch(bus::hasSubscribers);
        assertThat(family.get(0)).asString().contains("closed", "main");
    }

    @Test
    void familyThatTheInboxTakesOnlyInPartIsRefusedWhole() {
        Inbox narrow = bus.inbox("narrow").only(Topic.family(Hurt.class)).open();

        assertBadArgument(() -> narrow.on(Harm.class, heard::add), "Died", "only(");

        assertThat(bus.hasSubscribers(Topic.of(Hurt.class))).isFalse();
    }

    @Test
    void badArgumentsAndAClosedScopeAreRefused() {
        assertBadArgument(() -> main.on(Open.class, heard::add), "Open", "seal it");
        assertBadArgument(() -> main.on(Object.class, 7, heard::add), "subscribeAll");
        assertNullRefused(() -> main.on(null, heard::add));
        assertNullRefused(() -> main.on(Died.class, null));
        assertNullRefused(() -> main.on(Harm.class, 7, null));
        Scope closed = main.newScope();
        closed.close();
        assertMisuse(() -> closed.on(Harm.class, heard::add), "closed");
    }

    @Test
    void pausedFamilyKeepsItsEventsInOrderAndADisabledOneSkipsThem() {
        Scope scope = main.newScope();
        scope.on(Harm.class, heard::add);

        scope.pause();
        play(DIED, HURT, DIED);
        assertThat(heard).isEmpty();
        scope.resume();
        play(HURT);
        scope.setEnabled(false);
        play(DIED);

        assertThat(heard).containsExactly(DIED, HURT, DIED, HURT);
    }

    @Test
    void flagInADispatchedEventIsAVeto() {
        main.on(Veto.class, veto -> veto.cancelled = true);
        Veto veto = new Veto();

        bus.begin(veto).dispatch(main);

        assertThat(veto.cancelled).isTrue();
    }

    @Test
    void timersAndBatchesCarryEvents() {
        main.on(Harm.class, heard::add);
        Timeline time = bus.newTimeline();
        bus.begin(DIED).postAfter(time, 2);
        try (Batch batch = bus.newBatch(2)) {
            for (int amount = 0; amount < 3; amount++) {
                batch.post(new Hurt(amount));
            }
        }

        time.advance(2, main);

        assertThat(heard).containsExactly(new Hurt(0), new Hurt(1), new Hurt(2), DIED);
    }

    @Test
    void eventPostedInsideAnOpenDraftLeavesThatDraftWhole() {
        main.subscribeAll(m -> heard.add(m.hasTarget() ? m.target() : m.value()));

        var outer = draft(1).to(7);
        bus.post(DIED);
        outer.post();
        play(HURT);

        assertThat(heard).containsExactly(DIED, 7L, HURT);
    }

    @Test
    void retainedEventReachesALatecomerAndItsForgetHasNoValue() {
        Topic<Hurt> topic = Topic.of(Hurt.class);
        bus.begin(HURT).to(7).retain().post();
        main.drain();
        main.subscribeRetained(topic, m -> heard.add(m.value()));
        main.on(Hurt.class, hurt -> heard.add("on"));
        main.subscribeForgets(topic, m -> {
            assertMisuse(m::value, "forget", "Hurt");
            heard.add(m.target());
        });

        bus.forget(topic, 7);
        main.drain();

        assertThat(heard).containsExactly(HURT, 7L);
        assertThat(bus.retained(topic)).isEmpty();
    }

    @Test
    void busyFamilyOnAWorkerGetsEveryEventAsTheRingGrows() throws InterruptedException {
        Worker worker = bus.inbox("worker").only(Topic.family(Harm.class)).start();
        worker.on(Harm.class, heard::add);
        List<Object> heardOnMain = new ArrayList<>();
        main.on(Harm.class, heardOnMain::add);
        List<Object> posted = new ArrayList<>();

        for (int i = 0; i < 5_000; i++) {
            posted.add(i % 3 == 0 ? new Died("orc " + i) : new Hurt(i));
            bus.post(posted.get(i));
            if (i % 200 == 199) {
                main.drain();
            }
        }
        settle(main);

        assertThat(heard).isEqualTo(posted).isEqualTo(heardOnMain);
    }

    @Test
    void tracingFollowsEventsAndAFamilyStillClosesAsAWhole() {
        use(builder().tracing(16));
        Inbox traced = bus.openInbox("traced");
        Subscription family = traced.on(Harm.class, harm -> bus.post(new Thunder()));
        traced.subscribe(Topic.of(Thunder.class), m -> heard.add(bus.why(m)));

        bus.post(DIED);
        traced.drain();
        family.close();

        assertThat(heard).singleElement().asString().contains("Events$Thunder", "Events$Died");
        assertThat(family).asString().contains("closed");
    }

    private static final class Failing implements ValueHandler<Harm> {
        @Override
        public void onValue(Harm harm) throws IOException {
            throw new IOException("no grave");
        }
    }

    @Test
    void failuresAndExplainNameTheGamesOwnHandler() {
        Failing failing = new Failing();
        main.newScope("undertaker").on(Harm.class, failing);

        play(DIED);

        assertThat(takeFailures()).extracting(HandlerException::handler).containsExactly(failing);
        assertThat(bus.explain(Topic.of(Hurt.class))).contains(Failing.class.getName(), "undertaker");
    }

    @Test
    void busLetsGoOfDeliveredEventsAndOfAnOwnedFamilyThatHasClosed() {
        Watchlist watchlist = new Watchlist();
        Scope owner = watchlist.keep(main.newScope());
        ownAndEnd(owner, watchlist);
        main.on(Died.class, died -> heard.add(died.name()));

        play(watchlist.watch("event", new Died("orc")));

        assertThat(heard).containsExactly("orc");
        watchlist.assertAllCollected();
    }

    private void ownAndEnd(Scope owner, Watchlist watchlist) {
        owner.own(watchlist.watch("closed", main.on(Harm.class, new Failing()))).close();
        Subscription early = watchlist.watch("closed before it was owned", main.on(Harm.class, new Failing()));
        early.close();
        owner.own(early);
        try (Scope scope = main.newScope()) {
            owner.own(watchlist.watch("closed with its scope", scope.on(Harm.class, new Failing())));
        }
    }
}
