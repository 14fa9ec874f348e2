package io.tickbus.internal.deliver.compiled;

import static io.tickbus.harness.Generation.BUSY_AFTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tickbus.Handler;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Generation;
import io.tickbus.harness.Kind;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Watchlist;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * When a topic's handlers get a class of their own. Without this, every test of a busy topic could be passing on the
 * plain path. Classes are shared by the JVM, so each test has lambdas that no other has.
 */
class ClassGenerationTest extends BusFixture {
    /** The class that made each call, or nothing for the plain path. */
    private final List<Optional<Class<?>>> callers = Collections.synchronizedList(new ArrayList<>());

    @BeforeEach
    void needGeneration() {
        assumeTrue(BUSY_AFTER > 0, "this run is on the plain path");
    }

    private void noteCaller() {
        callers.add(Generation.caller());
    }

    /** Delivers pings one at a time, and returns how many went the plain way before the first that did not, or -1. */
    private int plainOf(int pings, Recipient game) {
        callers.clear();
        for (int n = 0; n < pings; n++) {
            ping(n);
            game.deliver();
        }
        assertThat(callers).hasSize(pings);
        return callers.stream().map(Optional::isPresent).toList().indexOf(true);
    }

    @Test
    void topicGetsAClassOnceItIsBusy() {
        Recipient game = open(Kind.INBOX);
        game.scope().subscribe(Ping.TOPIC, m -> noteCaller());

        assertThat(plainOf(BUSY_AFTER + 10, game)).isEqualTo(BUSY_AFTER);
        assertThat(new HashSet<>(callers.subList(BUSY_AFTER, callers.size()))).hasSize(1);
    }

    @Test
    void soDoesAWorkersTopicWithALoggerBesideIt() {
        Recipient game = open(Kind.WORKER);
        game.scope().subscribe(Ping.TOPIC, m -> {});
        game.scope().subscribeAll(m -> noteCaller());

        assertThat(plainOf(BUSY_AFTER + 10, game)).isEqualTo(BUSY_AFTER);
    }

    @Test
    void otherTopicsMessagesDoNotMakeARareOneBusy() {
        assumeTrue(BUSY_AFTER > 10);
        Recipient game = open(Kind.INBOX);
        game.scope().subscribe(Ping.TOPIC, m -> noteCaller());
        game.scope().subscribe(Pong.TOPIC, m -> {});
        IntStream.range(0, 4 * BUSY_AFTER).forEach(i -> bus.post(Pong.TOPIC));

        assertThat(plainOf(10, game)).isEqualTo(-1);
    }

    @Test
    void drainGeneratesOneClassAtMostAndEveryBusyTopicGetsItsTurn() {
        int count = 10;
        Inbox game = bus.openInbox("game");
        List<Topic<Void>> topics = Stream.generate(() -> BusFixture.<Void>freshTopic("busy"))
                .limit(count)
                .toList();
        AtomicBoolean noting = new AtomicBoolean();
        for (int i = 0; i < count; i++) {
            game.subscribe(topics.get(i), m -> callers.add(noting.get() ? Generation.caller() : Optional.empty()));
            for (int more = 0; more < i; more++) {
                game.subscribe(topics.get(i), m -> {});
            }
        }
        IntStream.range(0, BUSY_AFTER).forEach(i -> topics.forEach(bus::post));
        game.drain();
        noting.set(true);

        for (int drains = 1; drains <= count; drains++) {
            callers.clear();
            topics.forEach(bus::post);
            game.drain();
            assertThat(callers.stream().flatMap(Optional::stream).distinct()).hasSize(drains);
        }
    }

    @Test
    void allTheDrainsOfAnAdvanceGenerateOneClassAtMost() {
        Inbox game = bus.openInbox("game");
        Timeline timeline = bus.newTimeline();
        List<Topic<Void>> topics = Stream.generate(() -> BusFixture.<Void>freshTopic("busy"))
                .limit(6)
                .toList();
        AtomicBoolean noting = new AtomicBoolean();
        for (int i = 0; i < topics.size(); i++) {
            game.subscribe(topics.get(i), m -> callers.add(noting.get() ? Generation.caller() : Optional.empty()));
            for (int more = 0; more < i; more++) {
                game.subscribe(topics.get(i), m -> {});
            }
            for (int n = 0; n < BUSY_AFTER; n++) {
                assertThat(bus.begin(topics.get(i)).postAfter(timeline, 1)).isNotZero();
            }
        }

        timeline.advance(1, game);

        noting.set(true);
        topics.forEach(bus::post);
        game.drain();
        assertThat(callers.stream().flatMap(Optional::stream).distinct()).hasSize(1);
    }

    @Test
    void levelThatIsLoadedAgainFindsItsClassEvenOnAnotherBus() {
        Consumer<Scope> load = level -> level.subscribe(Ping.TOPIC, m -> noteCaller());
        Recipient game = open(Kind.INBOX);
        try (Scope level = game.scope().newScope()) {
            load.accept(level);
            assertThat(plainOf(BUSY_AFTER + 1, game)).isEqualTo(BUSY_AFTER);
        }
        Optional<Class<?>> generated = callers.get(BUSY_AFTER);

        load.accept(game.scope().newScope());
        assertThat(plainOf(1, game)).isZero();
        assertThat(callers).containsExactly(generated);

        use(builder());
        Recipient other = open(Kind.INBOX);
        load.accept(other.scope());
        assertThat(plainOf(1, other)).isZero();
        assertThat(callers).containsExactly(generated);
    }

    @Test
    void churnDoublesTheWait() {
        Recipient game = open(Kind.INBOX);
        game.scope().subscribe(Ping.TOPIC, m -> noteCaller());
        assertThat(plainOf(BUSY_AFTER + 1, game)).isEqualTo(BUSY_AFTER);

        game.scope().subscribe(Ping.TOPIC, m -> {});

        assertThat(plainOf(2 * BUSY_AFTER + 1, game)).isEqualTo(2 * BUSY_AFTER);
    }

    @Test
    void classHoldsNoHandler() {
        Watchlist watchlist = new Watchlist();
        Recipient game = watchlist.keep(open(Kind.INBOX));
        Subscription subscription = watchlist.keep(
                game.scope().subscribe(Ping.TOPIC, watchlist.<Handler<Ping>>watch("handler", m -> noteCaller())));
        assertThat(plainOf(BUSY_AFTER + 1, game)).isEqualTo(BUSY_AFTER);

        subscription.close();

        watchlist.assertAllCollected();
    }

    @Test
    void builderCanForceThePlainPathEvenWhereAClassExists() {
        Handler<Ping> handler = m -> noteCaller();
        Recipient generating = open(Kind.INBOX);
        generating.scope().subscribe(Ping.TOPIC, handler);
        assertThat(plainOf(BUSY_AFTER + 1, generating)).isEqualTo(BUSY_AFTER);

        use(builder().generateClasses(false));
        Recipient plain = open(Kind.INBOX);
        plain.scope().subscribe(Ping.TOPIC, handler);

        assertThat(plainOf(BUSY_AFTER + 10, plain)).isEqualTo(-1);
    }

    /** The template has a line for each of its first handlers, and a slip in one would show only at that place. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 32, 33})
    void handlerAtEachPlaceCanConsumeThrowOrCloseTheNext(int count) {
        Inbox game = bus.openInbox("game");
        for (int place = 0; place < count; place++) {
            List<Subscription> subscriptions = new ArrayList<>();
            try (Scope level = game.newScope()) {
                for (int i = 0; i < count; i++) {
                    subscriptions.add(level.subscribe(Ping.TOPIC, new Actor(i, place, subscriptions)));
                }
                if (place == 0) { // later levels find the class
                    IntStream.range(0, BUSY_AFTER).forEach(i -> ping(Actor.PASS));
                    game.drain();
                }

                assertThat(callsFor(game, Actor.PASS)).isEqualTo(upTo(count));
                assertThat(callsFor(game, Actor.CONSUME)).isEqualTo(upTo(place + 1));
                assertThat(callsFor(game, Actor.THROW)).isEqualTo(upTo(count));
                assertThat(((Actor) takeFailures().get(0).handler()).place).isEqualTo(place);
                List<Integer> rest = new ArrayList<>(upTo(count));
                rest.remove((Object) (place + 1));
                assertThat(callsFor(game, Actor.CLOSE_NEXT)).isEqualTo(rest);
            }
        }
    }

    private List<Object> callsFor(Inbox game, int order) {
        heard.clear();
        ping(order);
        game.drain();
        return List.copyOf(heard);
    }

    private final class Actor implements Handler<Ping> {
        static final int PASS = 0;
        static final int CONSUME = 1;
        static final int THROW = 2;
        static final int CLOSE_NEXT = 3;

        final int place;
        private final int acting;
        private final List<Subscription> all;

        Actor(int place, int acting, List<Subscription> all) {
            this.place = place;
            this.acting = acting;
            this.all = all;
        }

        @Override
        public void onMessage(Message<Ping> message) throws IOException {
            heard.add(place);
            switch (place == acting ? message.get(Ping.N) : PASS) {
                case CONSUME -> message.consume();
                case THROW -> throw new IOException("failed");
                case CLOSE_NEXT -> all.stream().skip(place + 1L).findFirst().ifPresent(Subscription::close);
                default -> {}
            }
        }
    }
}
