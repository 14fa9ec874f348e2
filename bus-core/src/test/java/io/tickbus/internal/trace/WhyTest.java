package io.tickbus.internal.trace;

import static io.tickbus.harness.Waits.PATIENCE_SECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.BusFullException;
import io.tickbus.Handler;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.TopicBatch;
import io.tickbus.ValueHandler;
import io.tickbus.harness.Waits;
import io.tickbus.internal.spi.Internals;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class WhyTest {
    private static final Topic<Void> KEY = Topic.named("why.key");
    private static final Topic<Void> SHOT = Topic.named("why.shot");
    private static final Topic<Void> HIT = Topic.named("why.hit");
    private static final Topic<Void> NOISE = Topic.named("why.noise");
    private static final int REMEMBERED = 100;

    private static final String ROOT = "from \"why.key\", posted on thread ME";

    private final Bus bus = Bus.builder().capacity(16).tracing(REMEMBERED).build();
    private final Inbox main = bus.openInbox("main");
    private final Timeline time = bus.newTimeline();
    private final List<String> chains = new CopyOnWriteArrayList<>();

    private record Gun(Runnable action) implements Handler<Void> {
        @Override
        public void onMessage(Message<Void> message) {
            action.run();
        }
    }

    private record Physics(Consumer<Message<Void>> action) implements Handler<Void> {
        @Override
        public void onMessage(Message<Void> message) {
            action.accept(message);
        }
    }

    private sealed interface Input {}

    private record Pressed(int key) implements Input {}

    private record Released(int key) implements Input {}

    @AfterEach
    void close() {
        bus.close();
    }

    private void ask(Message<?> message) {
        chains.add(bus.why(message));
    }

    private static List<String> lines(String chain) {
        return chain.replaceAll(" at \\d+\\.\\d{3} ms", "")
                .replace(WhyTest.class.getName() + "$", "")
                .replace('"' + Thread.currentThread().getName() + '"', "ME")
                .lines()
                .toList();
    }

    private List<String> onlyChain() {
        assertThat(chains).hasSize(1);
        return lines(chains.get(0));
    }

    private void press() {
        bus.post(KEY);
        main.drain();
    }

    private void makeNoise(int count) {
        for (int i = 0; i < count; i++) {
            bus.post(NOISE);
            main.drain();
        }
    }

    @Test
    void chainCrossesDispatchAndAWorkerThatTakesOnlySomeTopics() throws InterruptedException {
        main.subscribe(KEY, new Gun(() -> bus.begin(NOISE).dispatch(main)));
        main.subscribe(NOISE, new Gun(() -> bus.begin(SHOT).to(7).post()));
        bus.inbox("physics")
                .only(SHOT)
                .start()
                .subscribe(SHOT, new Physics(m -> bus.begin(HIT).to(-8).post()));
        main.subscribe(HIT, this::ask);
        bus.post(KEY);
        assertThat(bus.settle(PATIENCE_SECONDS, SECONDS, main)).isTrue();

        assertThat(onlyChain())
                .containsExactly(
                        "\"why.hit\" to -8, posted on thread \"tickbus-physics\" by Physics",
                        "from \"why.shot\" to 7, posted on thread ME by Gun",
                        "from \"why.noise\", dispatched on thread ME by Gun",
                        ROOT);
    }

    @Test
    void causeIsTheHandlersOwnAgainAfterADispatchOrADrainInsideIt() {
        Inbox other = bus.openInbox("other");
        other.subscribe(KEY, new Physics(m -> {}));
        main.subscribe(NOISE, new Physics(m -> {}));
        main.subscribe(KEY, new Gun(() -> {
            bus.begin(NOISE).dispatch(main);
            other.drain();
            bus.post(HIT);
        }));
        main.subscribe(HIT, this::ask);
        press();
        bus.post(HIT);
        main.drain();

        assertThat(lines(chains.get(0))).containsExactly("\"why.hit\", posted on thread ME by Gun", ROOT);
        assertThat(lines(chains.get(1))).containsExactly("\"why.hit\", posted on thread ME");
    }

    @Test
    void eachOfATopicsHandlersIsBlamedForItsOwnPostsHoweverBusyTheTopic() {
        main.subscribe(KEY, new Gun(() -> bus.post(SHOT)));
        main.subscribe(KEY, new Physics(m -> bus.post(HIT)));
        makeBusy();
        main.subscribe(SHOT, this::ask);
        main.subscribe(HIT, this::ask);
        press();

        assertThat(lines(chains.get(0))).containsExactly("\"why.shot\", posted on thread ME by Gun", ROOT);
        assertThat(lines(chains.get(1))).containsExactly("\"why.hit\", posted on thread ME by Physics", ROOT);
    }

    @Test
    void busyTopicWithManyHandlersBlamesEachAndNobodyAfterOneHasThrown() {
        for (int pair = 0; pair < 3; pair++) {
            main.subscribe(KEY, new Gun(() -> bus.post(HIT)));
            main.subscribe(KEY, new Physics(m -> bus.post(HIT)));
        }
        main.subscribe(SHOT, m -> {
            if (m.hasTarget()) {
                throw new ArithmeticException();
            }
        });
        main.subscribe(KEY, m -> bus.post(SHOT));
        makeBusy();
        main.subscribe(HIT, this::ask);
        press();
        bus.begin(SHOT).to(1).post();
        assertThat(catchThrowableOfType(HandlerException.class, main::drain)).isNotNull();
        bus.post(HIT);
        main.drain();

        assertThat(chains).hasSize(7);
        for (int step = 0; step < 6; step++) {
            assertThat(lines(chains.get(step)))
                    .containsExactly(
                            "\"why.hit\", posted on thread ME by " + (step % 2 == 0 ? "Gun" : "Physics"), ROOT);
        }
        assertThat(lines(chains.get(6))).containsExactly("\"why.hit\", posted on thread ME");
    }

    private record Menu(Runnable action) implements ValueHandler<Pressed> {
        @Override
        public void onValue(Pressed pressed) {
            action.run();
        }
    }

    private record Player(Consumer<Pressed> action) implements ValueHandler<Pressed> {
        @Override
        public void onValue(Pressed pressed) {
            action.accept(pressed);
        }
    }

    @Test
    void busyEventClassWithManyHandlersBlamesEachEvenAfterOneHasThrown() {
        for (int pair = 0; pair < 3; pair++) {
            int breaksAt = pair + 1;
            main.on(Pressed.class, new Menu(() -> bus.post(HIT)));
            main.on(Pressed.class, new Player(pressed -> {
                bus.post(HIT);
                if (pressed.key() == breaksAt) {
                    throw new ArithmeticException();
                }
            }));
        }
        for (int i = 0; i < 2_000; i++) {
            bus.post(new Pressed(0));
            main.drain();
        }
        main.subscribe(HIT, this::ask);

        for (int key = 0; key <= 3; key++) {
            chains.clear();
            bus.post(new Pressed(key));
            HandlerException failure = catchThrowableOfType(HandlerException.class, main::drain);
            main.drain();

            assertThat(failure != null && failure.handler() instanceof Player).isEqualTo(key > 0);
            assertThat(chains).hasSize(6);
            for (int step = 0; step < 6; step++) {
                assertThat(lines(chains.get(step)))
                        .containsExactly(
                                "\"why.hit\", posted on thread ME by " + (step % 2 == 0 ? "Menu" : "Player"),
                                "from \"Pressed\", posted on thread ME");
            }
        }
    }

    /** Every post of a profiling bus takes the long way, as does one that finds the ring full. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eventCountsOnceAmongTheLastMessagesWhicheverWayItGoes(boolean profiling) {
        try (Bus small = Bus.builder()
                .capacity(2)
                .profiling(profiling)
                .tracing(REMEMBERED)
                .build()) {
            Inbox inbox = small.openInbox("main");
            inbox.subscribe(Topic.of(Pressed.class), m -> chains.add(small.why(m)));
            for (int key = 0; key <= REMEMBERED; key++) {
                small.post(new Pressed(key));
            }
            inbox.drain();
        }

        assertThat(chains).hasSize(REMEMBERED + 1).first().asString().contains("cut off");
        assertThat(chains.subList(1, chains.size()))
                .allSatisfy(chain -> assertThat(lines(chain)).containsExactly("\"Pressed\", posted on thread ME"));
    }

    private void makeBusy() {
        for (int i = 0; i < 2_000; i++) {
            press();
        }
    }

    @Test
    void eventsAndCopiesAndForgetsAreTracedAsPostsOfTheirOwn() {
        main.subscribe(KEY, new Gun(() -> bus.post(new Pressed(3))));
        main.subscribe(Topic.of(Pressed.class), m -> bus.forget(HIT, 4));
        main.subscribeForgets(HIT, this::ask);
        press();
        assertThat(onlyChain()).hasSize(3).endsWith("from \"Pressed\", posted on thread ME by Gun", ROOT);
        assertThat(onlyChain().get(0)).startsWith("a forget of \"why.hit\" to 4, posted");

        chains.clear();
        main.subscribe(SHOT, 1, new Physics(m -> bus.beginCopy(m).to(2).post()));
        main.subscribe(SHOT, 2, this::ask);
        bus.begin(SHOT).to(1).post();
        main.drain();
        assertThat(onlyChain())
                .containsExactly(
                        "\"why.shot\" to 2, posted on thread ME by Physics",
                        "from \"why.shot\" to 1, posted on thread ME");
    }

    @Test
    void batchedMessageHasTheCauseOfItsPostAndNotOfTheFlush() {
        Batch batch = bus.newBatch(4);
        main.subscribe(KEY, new Gun(() -> batch.post(HIT)));
        main.subscribe(NOISE, new Physics(m -> batch.flush()));
        main.subscribe(HIT, this::ask);
        press();
        batch.post(HIT);
        makeNoise(1);

        assertThat(lines(chains.get(0))).containsExactly("\"why.hit\", posted on thread ME by Gun", ROOT);
        assertThat(lines(chains.get(1))).containsExactly("\"why.hit\", posted on thread ME");
    }

    @Test
    void topicBatchsMessageHasTheCauseOfItsAdd() {
        TopicBatch<Void> hits = bus.newBatch(HIT, 4);
        main.subscribe(KEY, new Gun(() -> hits.add(7).add()));
        main.subscribe(NOISE, new Physics(m -> hits.flush()));
        main.subscribe(HIT, this::ask);
        press();
        makeNoise(1);

        assertThat(lines(chains.get(0))).containsExactly("\"why.hit\" to 7, posted on thread ME by Gun", ROOT);
        assertThat(lines(chains.get(1))).containsExactly("\"why.hit\", posted on thread ME by Gun", ROOT);
    }

    @Test
    void afterDrainActionIsNamedAndHasNoCause() {
        main.afterDrain(() -> bus.post(HIT));
        main.subscribe(HIT, this::ask);
        press();
        main.drain();

        assertThat(onlyChain()).singleElement().asString().startsWith("\"why.hit\", posted on thread ME by $Lambda");
    }

    @Test
    void keptAndRetainedMessagesKeepTheirChains() {
        Scope world = main.newScope();
        world.subscribe(HIT, this::ask);
        main.subscribe(KEY, new Gun(() -> bus.begin(HIT).retain().post()));
        world.pause();
        press();
        makeNoise(40);
        world.resume();
        main.subscribeRetained(HIT, this::ask);
        main.drain();
        ask(bus.retained(HIT).get(0));

        assertThat(chains)
                .hasSize(3)
                .allSatisfy(chain ->
                        assertThat(lines(chain)).containsExactly("\"why.hit\", posted on thread ME by Gun", ROOT));
    }

    @Test
    void everyLoadedValueIsAPostOfWhoeverLoadedIt() {
        LongStream.range(0, 3).forEach(id -> bus.begin(HIT).to(id).retain().post());
        main.drain();
        List<Message<?>> saved = Internals.get().retained(bus);
        main.subscribe(KEY, new Gun(() -> Internals.get().restore(bus, saved, List.of())));
        main.subscribe(HIT, this::ask);
        press();

        assertThat(chains).hasSize(3);
        for (int id = 0; id < 3; id++) {
            assertThat(lines(chains.get(id)))
                    .containsExactly("\"why.hit\" to " + id + ", posted on thread ME by Gun", ROOT);
        }
    }

    /** The common pool clears its threads' locals between tasks. */
    @Test
    void chainHoldsOnAThreadOfTheCommonPool() throws Exception {
        main.subscribe(KEY, new Gun(() -> bus.post(HIT)));
        main.subscribe(HIT, this::ask);
        for (int task = 0; task < 5; task++) {
            FutureTask<Thread> pressing = new FutureTask<>(() -> {
                press();
                return Thread.currentThread();
            });
            ForkJoinPool.commonPool().execute(pressing);
            Thread pooled = pressing.get();
            Waits.await("it rests", () -> pooled.getState() != Thread.State.RUNNABLE);
        }

        assertThat(chains)
                .hasSize(5)
                .allSatisfy(chain -> assertThat(lines(chain)).hasSize(2));
    }

    @Test
    void firedMessageKeepsItsChainAfterItsTimerHasFoundTheBusFull() {
        try (Bus small =
                Bus.builder().capacity(2).maxCapacity(2).tracing(REMEMBERED).build()) {
            Inbox inbox = small.openInbox("main");
            Timeline clock = small.newTimeline();
            inbox.subscribe(KEY, new Gun(() -> small.begin(HIT).to(1).postEvery(clock, 1)));
            inbox.subscribe(HIT, m -> chains.add(small.why(m)));
            small.begin(KEY).dispatch(inbox);
            assertThat(catchThrowableOfType(BusFullException.class, () -> clock.advance(3)))
                    .isNotNull();
            clock.cancelTarget(1);
            small.begin(SHOT).postAfter(clock, 100);
            inbox.drain();
        }

        assertThat(chains)
                .hasSize(2)
                .allSatisfy(chain -> assertThat(lines(chain))
                        .containsExactly(
                                "\"why.hit\" to 1, fired by a timer set on thread ME by Gun",
                                "from \"why.key\", dispatched on thread ME"));
    }

    @Test
    void chainSurvivesTheGrowthOfTheRing() {
        main.subscribe(
                KEY,
                new Gun(() -> LongStream.range(0, 70)
                        .forEach(id -> bus.begin(HIT).to(id).post())));
        main.subscribe(HIT, 69, this::ask);
        press();
        while (main.backlog() > 0) {
            main.drain();
        }
        assertThat(onlyChain()).containsExactly("\"why.hit\" to 69, posted on thread ME by Gun", ROOT);
    }

    @Test
    void exactlyTheLastMessagesAreRememberedAndTheCutIsTold() {
        main.subscribe(KEY, new Gun(() -> bus.begin(HIT).retain().post()));
        press();
        Message<Void> hit = bus.retained(HIT).get(0);
        String cut = "cut off: the rest is older than the last 100 messages; raise tracing(100) to see more";

        makeNoise(REMEMBERED - 2);
        assertThat(lines(bus.why(hit))).containsExactly("\"why.hit\", posted on thread ME by Gun", ROOT);
        makeNoise(1);
        assertThat(lines(bus.why(hit))).containsExactly("\"why.hit\", posted on thread ME by Gun", cut);
        makeNoise(1);
        assertThat(lines(bus.why(hit))).containsExactly("\"why.hit\"", cut);
    }

    @Test
    void refusedPostsPushNothingOut() {
        main.subscribe(KEY, this::ask);
        bus.post(KEY);
        int refused = 0;
        for (int i = 0; i < 3 * REMEMBERED; i++) {
            refused += bus.begin(NOISE).tryPost() ? 0 : 1;
        }
        main.drain();

        assertThat(refused).isGreaterThan(REMEMBERED);
        assertThat(onlyChain()).containsExactly("\"why.key\", posted on thread ME");
    }

    @Test
    void timersKeepTheirChainsHoweverLongTheyWait() {
        main.subscribe(KEY, new Gun(() -> bus.begin(SHOT).postAfter(time, 10)));
        main.subscribe(SHOT, new Physics(m -> bus.begin(HIT).postEvery(time, 10)));
        main.subscribe(HIT, this::ask);
        press();
        for (int round = 0; round < 3; round++) {
            makeNoise(3 * REMEMBERED);
            time.advance(10, main);
        }

        assertThat(chains)
                .hasSize(2)
                .allSatisfy(chain -> assertThat(lines(chain))
                        .containsExactly(
                                "\"why.hit\", fired by a timer set on thread ME by Physics",
                                "from \"why.shot\", fired by a timer set on thread ME by Gun",
                                ROOT));
    }

    @Test
    void firedMessageKeepsItsChainWhileItsTimersPlaceIsUsedAgain() {
        main.subscribe(SHOT, new Physics(m -> bus.begin(HIT).to(m.target()).postAfter(time, 1)));
        main.subscribe(HIT, this::ask);
        for (long id = 0; id < 300; id++) {
            bus.begin(SHOT).to(id).dispatch(main);
            time.advance(1);
            if (id % 10 == 9) {
                main.drain();
            }
        }

        assertThat(chains).hasSize(300);
        for (int id = 0; id < 300; id++) {
            assertThat(lines(chains.get(id))).endsWith("from \"why.shot\" to " + id + ", dispatched on thread ME");
        }
    }

    @Test
    void timerThatSetsItselfAgainIsCutOffAtItsLimit() {
        main.subscribe(HIT, new Physics(m -> {
            ask(m);
            bus.begin(HIT).postAfter(time, 1);
        }));
        bus.post(HIT);
        time.advance(50, main);

        assertThat(lines(chains.get(32))).hasSize(33).endsWith("from \"why.hit\", posted on thread ME");
        assertThat(lines(chains.get(50))).hasSize(34).endsWith("cut off: a timer keeps the 32 messages before it");
    }

    @Test
    void exceptionCarriesTheChainAndNamesTheUsersHandler() {
        Physics broken = new Physics(m -> {
            throw new ArithmeticException("no mass");
        });
        main.subscribe(KEY, new Gun(() -> bus.post(HIT)));
        main.subscribe(HIT, broken);

        HandlerException failure = catchThrowableOfType(HandlerException.class, this::press);
        assertThat(failure.handler()).isSameAs(broken);
        assertThat(lines(failure.toString()))
                .hasSize(3)
                .endsWith("    \"why.hit\", posted on thread ME by Gun", "    " + ROOT);
        assertThat(bus.explain(HIT)).contains("Physics").doesNotContain("Witness");
    }

    @Test
    void exceptionCutsALongChainShortAndWhyDoesNot() {
        main.subscribe(HIT, m -> {
            if (m.target() == 1) {
                ask(m);
                throw new ArithmeticException();
            }
            bus.begin(HIT).to(m.target() - 1).post();
        });
        bus.begin(HIT).to(50).post();

        HandlerException failure = catchThrowableOfType(
                HandlerException.class,
                () -> assertThat(bus.settle(PATIENCE_SECONDS, SECONDS, main)).isTrue());
        assertThat(onlyChain()).hasSize(50);
        assertThat(lines(failure.toString()))
                .hasSize(34)
                .endsWith("    cut off: an exception shows 32 messages; call why in the handler for more");
    }

    @Test
    void namesOfThreadsStayOnOneLine() throws InterruptedException {
        Thread poster = new Thread(() -> bus.post(HIT), "a\nfrom \u001b[2J%s");
        poster.start();
        poster.join();
        main.subscribe(HIT, this::ask);
        main.drain();

        assertThat(onlyChain()).containsExactly("\"why.hit\", posted on thread \"a\\nfrom \\u001b[2J%s\"");
    }

    @Test
    void chainsAreTrueOrCutOffWhileOtherThreadsOverwriteThem() throws InterruptedException {
        List<String> wrong = new CopyOnWriteArrayList<>();
        for (int share = 0; share < 2; share++) {
            int mine = share;
            bus.startWorker("w" + share).subscribe(HIT, m -> {
                if (m.target() % 2 != mine) {
                    return;
                }
                List<String> lines = new ArrayList<>(bus.why(m).lines().toList());
                boolean cut = lines.removeIf(line -> line.startsWith("cut off"));
                for (int back = 0; back < lines.size(); back++) {
                    if (!(lines.get(back) + ",").contains("\" to " + (m.target() - back) + ",")) {
                        wrong.add(lines.toString());
                    }
                }
                if (!cut && lines.size() != m.target() % 5 + 1) {
                    wrong.add(lines.toString());
                }
                if (m.target() % 5 < 4) {
                    bus.begin(HIT).to(m.target() + 1).post();
                } else {
                    chains.add("end");
                }
            });
        }
        for (int root = 0; root < 600; root++) {
            bus.begin(HIT).to(5L * root).post();
            if (root % 30 == 29) {
                assertThat(bus.settle(PATIENCE_SECONDS, SECONDS, main)).isTrue();
            }
        }
        assertThat(wrong).isEmpty();
        assertThat(chains).hasSize(600);
    }

    @Test
    void chainIsCutOffAtAMessageFromAPeer() {
        main.subscribe(HIT, this::ask);
        Internals.get().from(bus.begin(HIT), "server").post();
        main.drain();

        assertThat(onlyChain()).hasSize(2).last().asString().startsWith("cut off: that came over a bridge");
    }

    @Test
    void clocksThreadEndsWithTheBus() throws InterruptedException {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Bus another = Bus.builder().tracing(1).build();
        List<Thread> clocks = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !before.contains(thread) && thread.getName().equals("tickbus-tracing-clock"))
                .toList();
        another.close();

        assertThat(clocks).singleElement().matches(Thread::isDaemon);
        clocks.get(0).join(SECONDS.toMillis(PATIENCE_SECONDS));
        assertThat(clocks.get(0).isAlive()).isFalse();
        assertThat(another.stats().posted()).isZero(); // so it was the closing that ended it, and not the collector
    }

    @Test
    void futureIsStillCancelledWhenTheBusHasRunDry() {
        Future<Message<Void>> next = main.next(HIT);
        bus.close();
        main.drain();

        assertThat(next).isCancelled();
    }

    @Test
    void familyStillEndsAsAWhole() {
        List<Input> heard = new ArrayList<>();
        Scope menu = main.newScope();
        Subscription family = menu.on(Input.class, heard::add);
        bus.post(new Released(1));
        main.drain();
        menu.close();

        assertThat(heard).containsExactly(new Released(1));
        assertThat(family).asString().contains("closed");
    }

    @Test
    void misuseNamesTheFix() {
        try (Bus plain = Bus.create();
                Bus another = Bus.builder().tracing(1).build()) {
            another.begin(HIT).retain().post();
            plain.beginCopy(another.retained(HIT).get(0)).post();
            bus.post(HIT);

            assertThatIllegalStateException()
                    .isThrownBy(() -> chains.add(plain.why(plain.retained(HIT).get(0))))
                    .withMessageContaining("tracing(");
            for (Bus foreign : List.of(plain, another)) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> ask(foreign.retained(HIT).get(0)))
                        .withMessageContaining("not delivered by this bus");
            }
        }
        for (int messages : new int[] {-1, 1_048_577}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Bus.builder().tracing(messages))
                    .withMessageContainingAll("tracing " + messages, "1048576");
        }
    }
}
