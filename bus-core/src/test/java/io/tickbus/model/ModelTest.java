package io.tickbus.model;

import static io.tickbus.model.Step.Verb.ADVANCE;
import static io.tickbus.model.Step.Verb.ADVANCE_IN_STEP;
import static io.tickbus.model.Step.Verb.AFTER_DRAIN;
import static io.tickbus.model.Step.Verb.BACKLOG;
import static io.tickbus.model.Step.Verb.BATCH;
import static io.tickbus.model.Step.Verb.BURST;
import static io.tickbus.model.Step.Verb.CANCEL;
import static io.tickbus.model.Step.Verb.CANCEL_NEXT;
import static io.tickbus.model.Step.Verb.CANCEL_TARGET;
import static io.tickbus.model.Step.Verb.CLOSE_BUS;
import static io.tickbus.model.Step.Verb.CLOSE_INBOX;
import static io.tickbus.model.Step.Verb.CLOSE_SCOPE;
import static io.tickbus.model.Step.Verb.CLOSE_TIMELINE;
import static io.tickbus.model.Step.Verb.CONSUME;
import static io.tickbus.model.Step.Verb.DISABLE;
import static io.tickbus.model.Step.Verb.DISOWN;
import static io.tickbus.model.Step.Verb.DISPATCH;
import static io.tickbus.model.Step.Verb.DRAIN;
import static io.tickbus.model.Step.Verb.DRAIN_SOME;
import static io.tickbus.model.Step.Verb.ENABLE;
import static io.tickbus.model.Step.Verb.FLUSH;
import static io.tickbus.model.Step.Verb.FORGET;
import static io.tickbus.model.Step.Verb.LOOK;
import static io.tickbus.model.Step.Verb.NEW_PRIORITY;
import static io.tickbus.model.Step.Verb.NEW_SCOPE;
import static io.tickbus.model.Step.Verb.NEW_SCOPE_FROM_NOW;
import static io.tickbus.model.Step.Verb.NEW_TIMELINE;
import static io.tickbus.model.Step.Verb.NEXT;
import static io.tickbus.model.Step.Verb.OPEN_AFTER;
import static io.tickbus.model.Step.Verb.OPEN_INBOX;
import static io.tickbus.model.Step.Verb.OPEN_ONLY;
import static io.tickbus.model.Step.Verb.OWN;
import static io.tickbus.model.Step.Verb.PAUSE;
import static io.tickbus.model.Step.Verb.POST;
import static io.tickbus.model.Step.Verb.POST_AFTER;
import static io.tickbus.model.Step.Verb.POST_EVERY;
import static io.tickbus.model.Step.Verb.POST_FIRST_AND_EVERY;
import static io.tickbus.model.Step.Verb.RESUME;
import static io.tickbus.model.Step.Verb.RETAIN;
import static io.tickbus.model.Step.Verb.RETAIN_IN_BATCH;
import static io.tickbus.model.Step.Verb.RETAIN_LATER;
import static io.tickbus.model.Step.Verb.RUN;
import static io.tickbus.model.Step.Verb.SAVE_AND_LOAD;
import static io.tickbus.model.Step.Verb.SETTLE;
import static io.tickbus.model.Step.Verb.SETTLE_AT_ONCE;
import static io.tickbus.model.Step.Verb.STRETCH;
import static io.tickbus.model.Step.Verb.SUBSCRIBE;
import static io.tickbus.model.Step.Verb.SUBSCRIBE_ALL;
import static io.tickbus.model.Step.Verb.SUBSCRIBE_FORGETS;
import static io.tickbus.model.Step.Verb.SUBSCRIBE_RETAINED;
import static io.tickbus.model.Step.Verb.SUBSCRIBE_UNHEARD;
import static io.tickbus.model.Step.Verb.THROW;
import static io.tickbus.model.Step.Verb.TRY_BATCH;
import static io.tickbus.model.Step.Verb.TRY_FLUSH;
import static io.tickbus.model.Step.Verb.TRY_POST;
import static io.tickbus.model.Step.Verb.UNSUBSCRIBE;
import static io.tickbus.model.Step.Verb.VOLLEY;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.model.Step.Verb;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

/** Random programs must leave the same trace on Tickbus as on the reference bus. */
class ModelTest {
    /** A verb is chosen as often as it is listed. */
    private static final List<Verb> MESSAGING = List.of(
            POST,
            POST,
            POST,
            POST,
            BURST,
            RUN,
            BATCH,
            FLUSH,
            DRAIN,
            DRAIN,
            DRAIN,
            DRAIN,
            DRAIN_SOME,
            DRAIN_SOME,
            SUBSCRIBE,
            SUBSCRIBE,
            SUBSCRIBE,
            SUBSCRIBE,
            SUBSCRIBE_ALL,
            SUBSCRIBE_ALL,
            AFTER_DRAIN,
            UNSUBSCRIBE,
            NEW_SCOPE);

    private static final List<Verb> CONTROL =
            List.of(NEW_PRIORITY, NEW_PRIORITY, NEW_PRIORITY, DISABLE, ENABLE, ENABLE, UNSUBSCRIBE);
    private static final List<Verb> TIMERS = List.of(
            POST_AFTER,
            POST_AFTER,
            POST_AFTER,
            POST_AFTER,
            POST_EVERY,
            POST_EVERY,
            ADVANCE,
            ADVANCE,
            ADVANCE,
            CANCEL,
            CANCEL,
            CANCEL_TARGET);
    private static final List<Verb> LIFECYCLE =
            List.of(OPEN_INBOX, OPEN_INBOX, OPEN_INBOX, CLOSE_INBOX, CLOSE_SCOPE, NEW_TIMELINE, CLOSE_TIMELINE);

    private static final List<Verb> ASKING = List.of(
            DISPATCH,
            DISPATCH,
            DISPATCH,
            DISPATCH,
            SUBSCRIBE_UNHEARD,
            SUBSCRIBE_UNHEARD,
            NEXT,
            NEXT,
            NEXT,
            CANCEL_NEXT,
            OWN,
            OWN,
            DISOWN,
            LOOK,
            NEW_SCOPE_FROM_NOW,
            NEW_SCOPE_FROM_NOW);
    private static final List<Verb> STATE = List.of(
            RETAIN,
            RETAIN,
            RETAIN,
            RETAIN,
            RETAIN,
            RETAIN,
            RETAIN_IN_BATCH,
            FORGET,
            FORGET,
            SUBSCRIBE_FORGETS,
            SUBSCRIBE_RETAINED,
            SUBSCRIBE_RETAINED,
            SUBSCRIBE_RETAINED,
            SUBSCRIBE_RETAINED,
            NEW_SCOPE_FROM_NOW,
            LOOK);
    private static final List<Verb> PAUSES = List.of(PAUSE, PAUSE, PAUSE, RESUME, RESUME, RESUME, RESUME, NEW_SCOPE);
    private static final List<Verb> STAGES = List.of(OPEN_ONLY, OPEN_ONLY, OPEN_AFTER, OPEN_AFTER, DRAIN, DRAIN_SOME);
    private static final List<Verb> SETTLING = List.of(SETTLE, SETTLE, SETTLE, SETTLE, SETTLE_AT_ONCE, AFTER_DRAIN);
    private static final List<Verb> STEPPING = List.of(
            ADVANCE_IN_STEP,
            ADVANCE_IN_STEP,
            ADVANCE_IN_STEP,
            ADVANCE_IN_STEP,
            POST_FIRST_AND_EVERY,
            RETAIN_LATER,
            SAVE_AND_LOAD,
            LOOK);

    /** Not for handlers: no promise says how much of a drain under way still counts as backlog. */
    private static final List<Verb> POLITE = List.of(TRY_POST, TRY_POST, TRY_BATCH, TRY_FLUSH, BACKLOG);

    private static final List<Verb> ENDINGS = List.of(THROW, THROW, THROW, THROW, CONSUME, CONSUME, CONSUME, CONSUME);

    private static final List<Verb> SUBSCRIBING =
            List.of(SUBSCRIBE, SUBSCRIBE_ALL, SUBSCRIBE_RETAINED, SUBSCRIBE_FORGETS, SUBSCRIBE_UNHEARD, AFTER_DRAIN);
    private static final List<Note> NOTES = notes();

    @Property(seed = "1", tries = 300)
    void messagesReachTheSameHandlersInTheSameOrder(
            @ForAll("setups") Setup setup, @ForAll("messaging") List<Step> program) {
        compare(setup, program);
    }

    @Property(seed = "2", tries = 600)
    void timersPrioritiesAndDisabledScopesBehaveTheSame(
            @ForAll("setups") Setup setup, @ForAll("everything") List<Step> program) {
        compare(setup, program);
    }

    @Property(seed = "3", tries = 150)
    void closingTheBusInMidProgramLosesAndAddsNothing(
            @ForAll("setups") Setup setup, @ForAll("closing") List<Step> program) {
        compare(setup, program);
    }

    @Property(seed = "4", tries = 120)
    void hotTopicsBehaveLikeColdOnes(@ForAll("setups") Setup setup, @ForAll("stretches") List<Step> program) {
        compare(setup, program);
    }

    @Property(seed = "5", tries = 150)
    void timersOfOneDeadlineKeepTheirOrderWhicheverAreCancelled(
            @ForAll("setups") Setup setup, @ForAll("volleys") List<Step> program) {
        compare(setup, program);
    }

    @Property(seed = "6", tries = 300)
    void dispatchesFuturesAndTheUnheardBehaveTheSame(
            @ForAll("setups") Setup setup, @ForAll("asking") List<Step> program) {
        compare(setup, program);
    }

    @Property(seed = "7", tries = 300)
    void retainedValuesComeWithNoGapAndNoRepeat(@ForAll("setups") Setup setup, @ForAll("state") List<Step> program) {
        compare(setup, program);
    }

    @Property(seed = "8", tries = 400)
    void pausedScopesGetTheSameMessagesLater(@ForAll("setups") Setup setup, @ForAll("pauses") List<Step> program) {
        compare(setup, program);
    }

    @Property(seed = "9", tries = 300)
    void selectiveInboxesAndPipelinesTakeTheSameMessages(
            @ForAll("setups") Setup setup, @ForAll("stages") List<Step> program) {
        compare(setup, program);
    }

    @Property(seed = "10", tries = 300)
    void timersInStepFireTheSameMessages(@ForAll("setups") Setup setup, @ForAll("stepping") List<Step> program) {
        compare(setup, program);
    }

    @Property(seed = "11", tries = 500)
    void allFeaturesTogetherBehaveTheSame(@ForAll("setups") Setup setup, @ForAll("gameplay") List<Step> program) {
        compare(setup, program);
    }

    @Property(seed = "12", tries = 400)
    void settlingLeavesNothingBehindAndIsRefusedInHandlers(
            @ForAll("setups") Setup setup, @ForAll("settling") List<Step> program) {
        compare(setup, program);
    }

    @Property(seed = "13", tries = 600)
    void lateHandlersActAtTheirMessagesPlace(@ForAll("setups") Setup setup, @ForAll("late") List<Step> program) {
        compare(setup, program);
    }

    @Property(seed = "14", tries = 120)
    void workerBehavesAsAnInboxThatDrainsItself(
            @ForAll("setups") Setup setup, @ForAll boolean selective, @ForAll("working") List<Step> program) {
        Set<Integer> only = selective ? Set.of(0, 2) : Set.of();
        compare(
                Player.traceOfWorker(program, only, onError -> new ReferenceBus(setup.withWorker(), onError)),
                Player.traceOfWorker(program, only, onError -> new RealBus(setup.withWorker(), onError)));
    }

    private static void compare(Setup setup, List<Step> program) {
        compare(
                Player.trace(program, onError -> new ReferenceBus(setup, onError)),
                Player.trace(program, onError -> new RealBus(setup, onError)));
    }

    private static void compare(List<Object> expected, List<Object> actual) {
        int difference = Arrays.mismatch(expected.toArray(), actual.toArray());
        if (difference >= 0) {
            assertThat(around(difference, actual))
                    .as("the trace around entry %d", difference)
                    .isEqualTo(around(difference, expected));
        }
    }

    private static List<Object> around(int index, List<Object> trace) {
        return trace.subList(Math.max(0, index - 10), Math.min(trace.size(), index + 3));
    }

    @Provide
    Arbitrary<Setup> setups() {
        Arbitrary<Boolean> either = Arbitraries.of(false, true);
        Arbitrary<Boolean> rarely = upTo(4).map(n -> n == 4);
        return Combinators.combine(Arbitraries.of(1, 2, 4, 8, 16), Arbitraries.of(1, 2, 3, 8), either, rarely, rarely)
                .as((capacity, batch, onError, profiling, tracing) ->
                        new Setup(capacity, Math.min(batch, capacity), onError, profiling, tracing, false));
    }

    @Provide
    Arbitrary<List<Step>> messaging() {
        return programs(join(MESSAGING, MESSAGING, LIFECYCLE), 80);
    }

    @Provide
    Arbitrary<List<Step>> everything() {
        return programs(join(MESSAGING, MESSAGING, CONTROL, CONTROL, TIMERS, TIMERS, LIFECYCLE), 120);
    }

    @Provide
    Arbitrary<List<Step>> closing() {
        return programs(join(MESSAGING, MESSAGING, TIMERS, LIFECYCLE, List.of(CLOSE_BUS)), 60);
    }

    @Provide
    Arbitrary<List<Step>> asking() {
        return programs(join(MESSAGING, MESSAGING, CONTROL, LIFECYCLE, ASKING, ASKING), 100);
    }

    @Provide
    Arbitrary<List<Step>> state() {
        return programs(join(MESSAGING, MESSAGING, CONTROL, LIFECYCLE, STATE, STATE), 100);
    }

    @Provide
    Arbitrary<List<Step>> pauses() {
        return programs(join(MESSAGING, MESSAGING, CONTROL, PAUSES, PAUSES), 120);
    }

    @Provide
    Arbitrary<List<Step>> late() {
        return programs(join(MESSAGING, CONTROL, STATE, PAUSES, PAUSES, List.of(SUBSCRIBE_UNHEARD, CLOSE_SCOPE)), 100);
    }

    /** Leaves out what only a game loop can do, and what depends on where the worker's batches end. */
    @Provide
    Arbitrary<List<Step>> working() {
        List<Verb> verbs =
                join(MESSAGING, MESSAGING, CONTROL, TIMERS, ASKING, STATE, PAUSES, PAUSES, List.of(CLOSE_SCOPE));
        verbs.removeAll(List.of(DRAIN, DRAIN_SOME, DISPATCH, AFTER_DRAIN, OWN, DISOWN));
        return programs(verbs, verbs, 80);
    }

    @Provide
    Arbitrary<List<Step>> stages() {
        return programs(join(MESSAGING, MESSAGING, LIFECYCLE, STAGES, STATE), 120);
    }

    @Provide
    Arbitrary<List<Step>> stepping() {
        return programs(join(MESSAGING, TIMERS, STEPPING, STEPPING), 80);
    }

    @Provide
    Arbitrary<List<Step>> settling() {
        return programs(join(MESSAGING, MESSAGING, LIFECYCLE, STAGES, STATE, PAUSES, SETTLING, SETTLING), 120);
    }

    @Provide
    Arbitrary<List<Step>> gameplay() {
        return programs(
                join(
                        MESSAGING, MESSAGING, MESSAGING, CONTROL, TIMERS, LIFECYCLE, ASKING, STATE, PAUSES, PAUSES,
                        STAGES, STEPPING, SETTLING),
                200);
    }

    @Provide
    Arbitrary<List<Step>> volleys() {
        return programs(
                join(
                        TIMERS,
                        Collections.nCopies(5, VOLLEY),
                        Collections.nCopies(8, CANCEL),
                        List.of(SUBSCRIBE_ALL, SUBSCRIBE_ALL, DRAIN, DRAIN)),
                80);
    }

    @Provide
    Arbitrary<List<Step>> stretches() {
        List<Verb> verbs = join(
                MESSAGING,
                CONTROL,
                Collections.nCopies(8, SUBSCRIBE),
                List.of(DISPATCH, NEXT, SUBSCRIBE_UNHEARD, NEW_SCOPE_FROM_NOW));
        return Combinators.combine(programs(verbs, 30), steps(List.of(STRETCH), List.of(), 0))
                .as((before, stretch) -> join(before, List.of(stretch)))
                .list()
                .ofMinSize(2)
                .ofMaxSize(4)
                .map(parts -> parts.stream().flatMap(List::stream).toList());
    }

    private static Arbitrary<List<Step>> programs(List<Verb> verbs, int length) {
        return programs(join(verbs, POLITE), verbs, length);
    }

    private static Arbitrary<List<Step>> programs(List<Verb> verbs, List<Verb> inHandlers, int length) {
        return steps(verbs, join(inHandlers, ENDINGS), 2)
                .list()
                .ofMaxSize(length)
                .withSizeDistribution(RandomDistribution.uniform());
    }

    /** Handlers subscribe handlers that react in their turn, as deep as given. */
    private static Arbitrary<Step> steps(List<Verb> verbs, List<Verb> inHandlers, int depth) {
        if (depth == 0) {
            return steps(verbs, Arbitraries.just(List.of()));
        }
        Map<Boolean, List<Verb>> bySubscribing =
                verbs.stream().collect(Collectors.partitioningBy(SUBSCRIBING::contains));
        List<Verb> subscribing = bySubscribing.get(true);
        List<Verb> others = bySubscribing.get(false);
        Arbitrary<List<Step>> reactions =
                steps(inHandlers, inHandlers, depth - 1).list().ofMaxSize(3);
        return Arbitraries.frequencyOf(
                Tuple.of(others.size(), steps(others, inHandlers, 0)),
                Tuple.of(subscribing.size(), steps(subscribing, reactions)));
    }

    private static Arbitrary<Step> steps(List<Verb> verbs, Arbitrary<List<Step>> reactions) {
        Arbitrary<Note> notes = upTo(NOTES.size() - 1).map(NOTES::get);
        return Combinators.combine(upTo(verbs.size() - 1).map(verbs::get), upTo(7), notes, upTo(6), reactions)
                .as(Step::new)
                .withoutEdgeCases();
    }

    /** Few topics and targets, so that messages and subscriptions meet often. */
    private static List<Note> notes() {
        List<Note> notes = new ArrayList<>();
        for (Long target : Arrays.asList(null, null, null, null, 0L, 1L << 32, Long.MIN_VALUE)) {
            for (int topic = 0; topic < Note.TOPICS; topic++) {
                notes.add(new Note(topic, target, 1, null));
                notes.add(new Note(topic, target, 1, "text"));
                notes.add(new Note(topic, target, 0, null));
            }
        }
        return notes;
    }

    private static Arbitrary<Integer> upTo(int most) {
        return Arbitraries.integers().between(0, most).withDistribution(RandomDistribution.uniform());
    }

    @SafeVarargs
    private static <E> List<E> join(List<E>... parts) {
        List<E> all = new ArrayList<>();
        for (List<E> part : parts) {
            all.addAll(part);
        }
        return all;
    }
}
