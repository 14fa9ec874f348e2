package io.tickbus.races;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.InboxBuilder;
import io.tickbus.Scope;
import io.tickbus.Worker;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.Recipient;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads race on small rings, which wrap and grow all the time. A seed picks the sizes and each thread's moves. */
class FeatureRaceTest extends BusFixture {
    private static final int SENDERS = 2;
    private static final int EACH = 10_000;

    private final Crew crew = new Crew();

    @AfterEach
    void stopTheCrew() {
        crew.close();
    }

    private SplittableRandom useSmallRing(int seed) {
        use(builder(64 << seed % 3).maxCapacity(1024).onError(crew::fail));
        return new SplittableRandom(seed);
    }

    /** Runs each job over and over, on a thread of its own, until the senders are done. */
    private void race(Ledger ledger, Crew.Job... jobs) throws InterruptedException {
        CompletableFuture<?>[] senders = IntStream.range(0, SENDERS)
                .mapToObj(id -> crew.start(() -> new Sender(bus, id, ledger).send(EACH)))
                .toArray(CompletableFuture<?>[]::new);
        CompletableFuture<Void> sent = CompletableFuture.allOf(senders);
        List<CompletableFuture<Void>> all = new ArrayList<>(List.of(sent));
        for (Crew.Job job : jobs) {
            all.add(crew.start(() -> {
                do {
                    job.run();
                    Sender.nap();
                } while (!sent.isDone());
            }));
        }
        crew.await(all, () -> bus.stats().posted());
    }

    private void finish(Inbox... inboxes) throws InterruptedException {
        settle(inboxes);
        crew.checkNoFailure();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void retainedSubscriptionsGetARecentValueAndThenAGaplessRun(int seed) throws Exception {
        SplittableRandom random = useSmallRing(seed);
        Ledger ledger = new Ledger(bus, SENDERS);
        Inbox game = bus.openInbox("game");
        Worker wide = bus.startWorker("wide");
        List<Scope> homes =
                List.of(game, wide, bus.inbox("narrow").only(Numbered.TOPIC).start());
        Queue<Scope> open = new ArrayDeque<>();
        Map<Scope, Run> runs = new HashMap<>();

        race(ledger, game::drain, ledger::checkCopies, () -> {
            long[] floor = ledger.floor();
            Scope home = homes.get(random.nextInt(homes.size()));
            int way = random.nextInt(3);
            Scope scope = switch (way) {
                case 0 -> home.newScope();
                case 1 -> home.newScopeFromNow();
                default -> bus.inbox("late" + runs.size()).after(wide).start();
            };
            runs.put(scope, Ledger.follow(scope, way == 0 ? new long[SENDERS] : floor));
            open.add(scope);
            if (open.size() > 4) {
                open.remove().close();
            }
        });
        finish(game);

        assertThat(open).map(runs::get).allMatch(run -> run.due(0) == EACH && run.due(1) == EACH, "up to date");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void subscriptionMadeInAHandlerStartsWithThatVeryValueHoweverFarTheSendersAre(int seed) throws Exception {
        int every = 20 + useSmallRing(seed).nextInt(100);
        Ledger ledger = new Ledger(bus, SENDERS);
        Inbox game = bus.openInbox("game");
        List<Scope> homes = List.of(
                game,
                bus.startWorker("wide"),
                bus.inbox("narrow").only(Numbered.TOPIC).start());
        for (Scope home : homes) {
            home.subscribe(Numbered.TOPIC, m -> {
                long number = Numbered.read(m);
                if (number % every == 0) {
                    Scope once = home.newScope();
                    once.subscribeRetained(Numbered.TOPIC, m.target(), first -> {
                        heard.add(Numbered.read(first) - number);
                        once.close();
                    });
                }
            });
        }

        race(ledger, game::drain, ledger::checkCopies);
        finish(game);

        assertThat(heard)
                .as("how far each first value was from the one being handled")
                .hasSize(homes.size() * SENDERS * (1 + (EACH - 1) / every))
                .containsOnly(0L);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void inboxesThatTakeOneTopicGetAllOfItAmongOtherTraffic(int seed) throws Exception {
        SplittableRandom random = useSmallRing(seed);
        Pipeline pipeline = new Pipeline(SENDERS);
        Inbox menu = pipeline.add(bus.inbox("menu").only(Numbered.TOPIC).open());
        Run saved = Run.fromTheStart(SENDERS);
        bus.inbox("saver").only(Numbered.TOPIC).start().subscribe(Numbered.TOPIC, saved);
        Inbox forgotten = bus.inbox("forgotten").only(Rally.BALL).open();
        bus.post(Rally.BALL);

        race(
                new Ledger(bus, SENDERS),
                () -> menu.drain(random.nextInt(2048)),
                () -> IntStream.range(0, 200).forEach(i -> bus.post(Numbered.OTHER)),
                () -> {
                    try (Inbox visitor =
                            bus.inbox("visitor").only(Numbered.TOPIC).open()) {
                        visitor.subscribe(Numbered.TOPIC, Run.fromAnywhere(SENDERS));
                        Sender.nap();
                        visitor.drain();
                    }
                });
        finish(menu);

        pipeline.checkEachGot(SENDERS * EACH);
        assertThat(saved.count()).isEqualTo(SENDERS * EACH);
        assertThat(forgotten.backlog()).isEqualTo(1);
        assertThat(bus.stats().growths()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void noStageOvertakesItsUpstream(int seed) throws Exception {
        SplittableRandom random = useSmallRing(seed);
        Pipeline pipeline = new Pipeline(SENDERS);
        List<Inbox> inboxes = new ArrayList<>();
        Recipient last = null;
        for (int stage = 0; stage < 4; stage++) {
            InboxBuilder settings = bus.inbox("stage" + stage);
            if (random.nextBoolean()) {
                settings.only(Numbered.TOPIC);
            }
            Kind kind = random.nextBoolean() ? Kind.WORKER : Kind.INBOX;
            last = kind.open(bus, last == null ? settings : last.before(settings));
            if (pipeline.add(last.scope()) instanceof Inbox inbox) {
                inboxes.add(inbox);
            }
        }
        Stream<Crew.Job> drains = inboxes.stream().map(inbox -> inbox::drain);
        Crew.Job noise = () -> heard.add(bus.begin(Numbered.OTHER).tryPost());

        race(new Ledger(bus, SENDERS), Stream.concat(drains, Stream.of(noise)).toArray(Crew.Job[]::new));
        finish(inboxes.toArray(Inbox[]::new));

        pipeline.checkEachGot(SENDERS * EACH);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void scopeThatAnotherThreadPausesAndResumesLosesAndReordersNothing(int seed) throws Exception {
        use(builder(64 << seed).onError(crew::fail));
        Scope world = bus.startWorker("game").newScope("world");
        Run run = Run.fromTheStart(SENDERS);
        world.newScope().subscribe(Numbered.TOPIC, run);

        race(new Ledger(bus, SENDERS), () -> {
            world.pause();
            Thread.yield();
            world.resume();
        });
        finish();

        assertThat(run.count()).isEqualTo(SENDERS * EACH);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void settleNeverReturnsInMidRally(int seed) throws Exception {
        SplittableRandom random = useSmallRing(seed);
        Inbox game = bus.openInbox("game");
        Worker wide = bus.startWorker("wide");
        Worker narrow = bus.inbox("narrow").only(Rally.BALL).start();
        Rally rally = new Rally(
                bus,
                List.of(game, wide, narrow, bus.inbox("behind").after(narrow).start()));

        for (int frame = 0; frame < 100; frame++) {
            rally.serve(1 + random.nextInt(9));
            finish(game);
            rally.checkEnded();
        }
    }
}
