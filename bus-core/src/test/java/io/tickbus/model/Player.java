package io.tickbus.model;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tickbus.BusClosedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a program on a bus, and writes down every handler call, result and refusal. */
final class Player {
    /** More deliveries than it takes for the bus to fuse a topic's handlers, even for the third time. */
    private static final int STRETCH = 600;

    /** How often handlers may react within one step, since some would answer each other for ever. */
    private static final int REACTIONS_PER_STEP = 12;

    private record Call(int handler, @Nullable Note note) {}

    private final List<Object> trace = new ArrayList<>();
    private final List<Subject.Receiver> inboxes = new ArrayList<>();
    private final List<Subject.Group> scopes = new ArrayList<>();
    private final List<Runnable> subscriptions = new ArrayList<>();
    private final List<Subject.Clock> clocks = new ArrayList<>();
    private final List<Subject.Alarm> alarms = new ArrayList<>();
    private final Subject bus;
    private int numbers;
    private int reactionsLeft;

    private Player(Function<Consumer<Subject.Failure>, Subject> newBus) {
        bus = newBus.apply(failure -> trace.add("onError: " + failure.getMessage()));
        openInbox();
        clocks.add(bus.newClock());
    }

    static List<Object> trace(List<Step> program, Function<Consumer<Subject.Failure>, Subject> newBus) {
        Player player = new Player(newBus);
        for (Step step : program) {
            player.reactionsLeft = REACTIONS_PER_STEP;
            player.attempt(step);
        }
        player.reactionsLeft = 0;
        player.bus.close();
        player.drainAll();
        return player.trace;
    }

    private void attempt(Step step) {
        trace.add(step.verb());
        try {
            perform(step);
        } catch (IllegalStateException | BusClosedException refusal) {
            trace.add("refused");
        }
    }

    private void perform(Step step) {
        Note note = step.note();
        int amount = step.amount();
        switch (step.verb()) {
            case POST -> post(note, Subject.Via.POST, 1);
            case BURST -> post(note, Subject.Via.POST, 3 * amount);
            case BATCH -> post(note, Subject.Via.BATCH, amount);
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
            case OPEN_INBOX -> openInbox();
            case CLOSE_INBOX -> pick(inboxes, step).root().close();
            case NEW_SCOPE -> scopes.add(pick(scopes, step).child(null));
            case NEW_PRIORITY -> scopes.add(pick(scopes, step).child(priority(amount)));
            case CLOSE_SCOPE -> pick(scopes, step).close();
            case DISABLE -> pick(scopes, step).setEnabled(false);
            case ENABLE -> pick(scopes, step).setEnabled(true);
            case POST_AFTER -> alarms.add(pick(clocks, step).schedule(numbered(note), amount, false));
            case POST_EVERY -> alarms.add(pick(clocks, step).schedule(numbered(note), amount + 1L, true));
            case VOLLEY -> {
                for (int i = 0; i < 4; i++) {
                    alarms.add(pick(clocks, step).schedule(numbered(note), amount, false));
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
            case CONSUME, THROW -> {} // The handler does these as it ends.
        }
    }

    private void openInbox() {
        Subject.Receiver inbox = bus.open("inbox" + inboxes.size());
        inboxes.add(inbox);
        scopes.add(inbox.root());
    }

    private void post(Note note, Subject.Via via, int count) {
        for (int i = 0; i < count; i++) {
            trace.add(bus.post(numbered(note), via));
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
        int handler = subscriptions.size();
        subscriptions.add(pick(scopes, step)
                .subscribe(topic, step.note().target(), note -> react(new Call(handler, note), step)));
    }

    /** Returns whether the handler consumes its message. */
    @CanIgnoreReturnValue
    private boolean react(Call call, Step step) {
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
