package io.tickbus.model;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tickbus.BusClosedException;
import io.tickbus.model.Post.Mark;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a program on a bus, and writes down every handler call, result and refusal. */
final class Player {
    /** More deliveries than it takes for the bus to generate a class for a topic's handlers. */
    private static final int STRETCH = 600;

    /** How often handlers may react within one step, since some would answer each other for ever. */
    private static final int REACTIONS_PER_STEP = 12;

    private record Call(int handler, @Nullable Note note) {}

    private record Owned(Subject.Group scope, Subject.Resource resource) {}

    private final List<Object> trace = new ArrayList<>();
    private final List<Subject.Receiver> inboxes = new ArrayList<>();
    private final Map<Subject.Receiver, List<Subject.Receiver>> upstreamsOf = new HashMap<>();
    private final List<Subject.Group> scopes = new ArrayList<>();
    private final List<Runnable> subscriptions = new ArrayList<>();
    private final List<Subject.Clock> clocks = new ArrayList<>();
    private final List<Subject.Alarm> alarms = new ArrayList<>();
    private final List<CompletableFuture<?>> futures = new ArrayList<>();
    private final List<Owned> owned = new ArrayList<>();
    /** The futures and resources that have ended in this step. No promise orders them. */
    private final List<String> ended = new ArrayList<>();

    private final Subject bus;
    private int numbers;
    private int reactionsLeft;

    private Player(Function<Consumer<Subject.Failure>, Subject> newBus, Set<Integer> only) {
        bus = newBus.apply(failure -> note("onError: " + failure.getMessage()));
        openInbox(only, List.of());
        clocks.add(bus.newClock());
    }

    static List<Object> trace(List<Step> program, Function<Consumer<Subject.Failure>, Subject> newBus) {
        Player player = new Player(newBus, Set.of());
        program.forEach(player::play);
        player.reactionsLeft = 0;
        player.bus.close();
        player.drainAll();
        Collections.sort(player.ended);
        player.trace.addAll(player.ended);
        return player.trace;
    }

    /**
     * Runs a program whose only inbox is a worker. A step holds this player's lock, which the worker's handlers wait for,
     * and the next begins only when the worker has finished. So the trace does not depend on the threads' timing.
     */
    static List<Object> traceOfWorker(
            List<Step> program, Set<Integer> only, Function<Consumer<Subject.Failure>, Subject> newBus) {
        Player player = new Player(newBus, only);
        try {
            for (Step step : program) {
                player.play(step);
                player.bus.letWorkerFinish(player.inboxes.get(0));
            }
            return List.copyOf(player.trace);
        } finally {
            player.bus.close();
        }
    }

    private synchronized void play(Step step) {
        reactionsLeft = REACTIONS_PER_STEP;
        attempt(step);
    }

    private synchronized void note(Object event) {
        trace.add(event);
    }

    private void attempt(Step step) {
        trace.add(step.verb());
        try {
            perform(step);
        } catch (IllegalStateException | IllegalArgumentException | BusClosedException refusal) {
            trace.add("refused");
        } catch (Subject.Failure failure) {
            trace.add("threw: " + failure.getMessage());
        }
        Collections.sort(ended);
        trace.addAll(ended);
        ended.clear();
    }

    private void perform(Step step) {
        Note note = step.note();
        int amount = step.amount();
        switch (step.verb()) {
            case POST -> post(note, Subject.Via.POST, 1);
            case BURST -> post(note, Subject.Via.POST, 3 * amount);
            case BATCH -> post(note, Subject.Via.BATCH, amount);
            case RUN ->
                bus.postRun(
                        Stream.generate(() -> numbered(note)).limit(amount + 1L).toList());
            case TRY_POST -> post(note, Subject.Via.TRY_POST, amount);
            case TRY_BATCH -> post(note, Subject.Via.TRY_BATCH, amount);
            case FLUSH -> trace.add(bus.flush(false));
            case TRY_FLUSH -> trace.add(bus.flush(true));
            case STRETCH -> stretch(note);
            case DRAIN -> drain(pick(inboxes, step), Integer.MAX_VALUE);
            case DRAIN_SOME -> drain(pick(inboxes, step), amount);
            case SUBSCRIBE -> subscribe(note.topic(), step);
            case SUBSCRIBE_ALL -> subscribe(null, step);
            case AFTER_DRAIN -> {
                int handler = subscriptions.size();
                subscriptions.add(pick(scopes, step).afterDrain(() -> react(new Call(handler, null), step)));
            }
            case UNSUBSCRIBE -> {
                if (!subscriptions.isEmpty()) {
                    pick(subscriptions, step).run();
                }
            }
            case OPEN_INBOX -> openInbox(Set.of(), List.of());
            case CLOSE_INBOX -> pick(inboxes, step).root().close();
            case NEW_SCOPE -> {
                Subject.Group parent = pick(scopes, step);
                scopes.add(amount % 2 == 0 ? parent.child(null) : parent.childNamed("scope" + scopes.size()));
            }
            case NEW_PRIORITY -> scopes.add(pick(scopes, step).child(priority(amount)));
            case CLOSE_SCOPE -> pick(scopes, step).close();
            case DISABLE -> pick(scopes, step).setEnabled(false);
            case ENABLE -> pick(scopes, step).setEnabled(true);
            case POST_AFTER -> schedule(step, Mark.PLAIN, amount, 0);
            case POST_EVERY -> schedule(step, Mark.PLAIN, amount + 1L, amount + 1L);
            case VOLLEY -> {
                for (int i = 0; i < 4; i++) {
                    schedule(step, Mark.PLAIN, amount, 0);
                }
            }
            case ADVANCE -> {
                pick(clocks, step).advance(amount);
                trace.add(pick(clocks, step).pending());
            }
            case CANCEL -> {
                if (!alarms.isEmpty()) {
                    trace.add(pick(alarms, step).remaining());
                    trace.add(pick(alarms, step).cancel());
                }
            }
            case CANCEL_TARGET ->
                trace.add(pick(clocks, step).cancelTarget(Objects.requireNonNullElse(note.target(), 0L)));
            case NEW_TIMELINE -> clocks.add(bus.newClock());
            case CLOSE_TIMELINE -> pick(clocks, step).close();
            case CLOSE_BUS -> bus.close();
            case DISPATCH -> trace.add(pick(inboxes, step).dispatch(numbered(note)));
            case RETAIN -> bus.post(new Post(numbered(note), Mark.RETAIN), Subject.Via.POST);
            case RETAIN_IN_BATCH -> bus.post(new Post(numbered(note), Mark.RETAIN), Subject.Via.BATCH);
            case RETAIN_LATER -> schedule(step, Mark.RETAIN, amount, step.pick() == 0 ? 3 : 0);
            case FORGET -> bus.post(new Post(note, Mark.FORGET), Subject.Via.POST);
            case SUBSCRIBE_RETAINED ->
                subscriptions.add(pick(scopes, step).subscribeRetained(note.topic(), note.target(), listener(step)));
            case SUBSCRIBE_FORGETS ->
                subscriptions.add(pick(scopes, step).subscribeForgets(note.topic(), listener(step)));
            case SUBSCRIBE_UNHEARD -> subscriptions.add(pick(scopes, step).subscribeUnheard(listener(step)));
            case NEXT -> next(step);
            case CANCEL_NEXT ->
                trace.add(!futures.isEmpty() && pick(futures, step).cancel(false));
            case PAUSE -> pick(scopes, step).setPaused(true);
            case RESUME -> pick(scopes, step).setPaused(false);
            case NEW_SCOPE_FROM_NOW -> scopes.add(pick(scopes, step).childFromNow());
            case OPEN_ONLY -> openInbox(topics(amount + 1), List.of());
            case OPEN_AFTER ->
                openInbox(
                        amount < 3 ? topics(amount + 2) : Set.of(),
                        amount % 2 == 0 ? List.of(pick(inboxes, step)) : List.of(pick(inboxes, step), inboxes.get(0)));
            case SETTLE -> settle(someInboxes(step, true), true);
            case SETTLE_AT_ONCE -> settleAtOnce(someInboxes(step, false));
            case ADVANCE_IN_STEP -> pick(clocks, step).advance(amount, pick(inboxes, step));
            case POST_FIRST_AND_EVERY -> schedule(step, Mark.PLAIN, amount, step.pick() + 1L);
            case SAVE_AND_LOAD -> saveAndLoad(pick(clocks, step));
            case OWN -> own(pick(scopes, step));
            case DISOWN -> {
                if (!owned.isEmpty()) {
                    Owned one = pick(owned, step);
                    (amount == 0 ? pick(scopes, step) : one.scope()).disown(one.resource());
                }
            }
            case LOOK ->
                trace.add(List.of(
                        bus.retained(note.topic()),
                        bus.hasSubscribers(note.topic()),
                        pick(clocks, step).now(),
                        pick(clocks, step).timers()));
            case BACKLOG -> trace.add(pick(inboxes, step).backlog());
            case CONSUME, THROW -> {} // The handler does these as it ends.
        }
    }

    private void schedule(Step step, Mark mark, long first, long period) {
        alarms.add(pick(clocks, step).schedule(new Post(numbered(step.note()), mark), first, period));
    }

    private void saveAndLoad(Subject.Clock saved) {
        Subject.Clock loaded = bus.newClock();
        saved.copyTo(loaded);
        saved.close();
        clocks.set(clocks.indexOf(saved), loaded);
    }

    private void next(Step step) {
        String name = "future " + futures.size();
        CompletableFuture<?> future =
                pick(scopes, step).next(step.note().topic(), step.note().target(), got -> note(name + " got " + got));
        futures.add(future);
        CompletableFuture<?> unused = future.whenComplete((value, failure) -> {
            if (failure != null) {
                ended.add(name);
            }
        });
    }

    private void own(Subject.Group scope) {
        String name = "resource " + owned.size();
        Owned one = new Owned(scope, () -> ended.add(name));
        owned.add(one);
        scope.own(one.resource());
    }

    private static Set<Integer> topics(int bits) {
        return IntStream.range(0, Note.TOPICS)
                .filter(topic -> (bits >> topic & 1) != 0)
                .boxed()
                .collect(Collectors.toSet());
    }

    private void openInbox(Set<Integer> only, List<Subject.Receiver> upstreams) {
        Subject.Receiver inbox = bus.open("inbox" + inboxes.size(), only, upstreams);
        inboxes.add(inbox);
        upstreamsOf.put(inbox, upstreams);
        scopes.add(inbox.root());
    }

    private void post(Note note, Subject.Via via, int count) {
        for (int i = 0; i < count; i++) {
            trace.add(bus.post(new Post(numbered(note), Mark.PLAIN), via));
        }
    }

    /** Heats a topic while its subscriptions stand still, and then lets its handlers react to a few more messages. */
    private void stretch(Note note) {
        reactionsLeft = 0;
        for (int i = 0; i < STRETCH; i += 50) {
            post(note, Subject.Via.POST, 50);
            drainAll();
        }
        reactionsLeft = REACTIONS_PER_STEP;
        post(note, Subject.Via.POST, 3);
        drainAll();
    }

    /** Chooses up to three, perhaps one twice, and shuffles them. Without its upstreams, an inbox may never settle. */
    private List<Subject.Receiver> someInboxes(Step step, boolean withUpstreams) {
        Random random = new Random(31L * step.pick() + step.amount());
        List<Subject.Receiver> some = new ArrayList<>();
        random.ints((step.amount() + 1) / 2, 0, inboxes.size()).forEach(index -> some.add(inboxes.get(index)));
        for (int i = 0; withUpstreams && i < some.size(); i++) {
            upstreamsOf.get(some.get(i)).stream()
                    .filter(upstream -> !some.contains(upstream))
                    .forEach(some::add);
        }
        Collections.shuffle(some, random);
        return some;
    }

    private void settle(List<Subject.Receiver> some, boolean patient) {
        trace.add(bus.settle(some, patient));
        some.forEach(inbox -> trace.add(inbox.backlog()));
    }

    /** Leaves nothing that is ready first, since how much a settle takes before its time is up depends on the clock. */
    private void settleAtOnce(List<Subject.Receiver> some) {
        reactionsLeft = 0;
        while (some.stream().mapToInt(inbox -> inbox.drain(Integer.MAX_VALUE)).sum() > 0) {}
        settle(some, false);
    }

    private void drainAll() {
        List.copyOf(inboxes).forEach(inbox -> drain(inbox, Integer.MAX_VALUE));
    }

    private void drain(Subject.Receiver inbox, int limit) {
        try {
            trace.add(inbox.drain(limit));
        } catch (Subject.Failure failure) {
            trace.add("drain threw: " + failure.getMessage());
        }
    }

    private void subscribe(@Nullable Integer topic, Step step) {
        subscriptions.add(pick(scopes, step).subscribe(topic, step.note().target(), listener(step)));
    }

    private Subject.Listener listener(Step step) {
        int handler = subscriptions.size();
        return note -> react(new Call(handler, note), step);
    }

    /** Returns whether the handler consumes its message. */
    @CanIgnoreReturnValue
    private synchronized boolean react(Call call, Step step) {
        trace.add(call);
        if (step.reaction().isEmpty() || reactionsLeft == 0) {
            return false;
        }
        reactionsLeft--;
        step.reaction().forEach(this::attempt);
        if (step.reaction().stream().anyMatch(next -> next.verb() == Step.Verb.THROW)) {
            throw new UnsupportedOperationException("handler " + call.handler());
        }
        return step.reaction().stream().anyMatch(next -> next.verb() == Step.Verb.CONSUME);
    }

    /** Tells messages apart, except those whose number is to stay unset. */
    private Note numbered(Note note) {
        return note.number() == 0 ? note : note.withNumber(++numbers);
    }

    private static int priority(int amount) {
        return List.of(0, 1, -1, Integer.MAX_VALUE, Integer.MIN_VALUE).get(amount % 5);
    }

    private static <E> E pick(List<E> made, Step step) {
        return made.get(made.size() - 1 - step.pick() % made.size());
    }
}
