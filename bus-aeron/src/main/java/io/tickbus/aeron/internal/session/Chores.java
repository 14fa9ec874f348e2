package io.tickbus.aeron.internal.session;

import static io.tickbus.aeron.internal.session.Home.CORE;

import io.tickbus.Message;
import io.tickbus.Topic;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Changes to the retained values that stand for no one row of a peer: forgetting all that it posted, and putting back
 * what that or a returned value displaced. They come before its next row, each as the bus has room.
 */
final class Chores {
    private final Home home;
    private final Arrivals arrivals;
    private final Queue<Runnable> waiting = new ArrayDeque<>();

    Chores(Home home, Arrivals arrivals) {
        this.home = home;
        this.arrivals = arrivals;
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** Does the next one, which adds at most one message. */
    void doNext() {
        waiting.remove().run();
    }

    void add(Runnable chore) {
        waiting.add(chore);
    }

    /**
     * Forgets the values of a topic that have one of these origins, and no others.
     *
     * <p>A value with no target can be forgotten only with all of its topic. If some of those are not theirs, a connector
     * posts them again. A listener leaves the value, since no peer may have it repeat or undo what others have said.
     */
    void forgetValuesOf(Set<String> origins, Topic<?> topic) {
        List<? extends Message<?>> values = home.bus.retained(topic);
        Predicate<Message<?>> theirs = value -> value.origin() != null && origins.contains(value.origin());
        if (values.stream().noneMatch(theirs.and(value -> !value.hasTarget()))) {
            forgetEach(values, theirs);
        } else if (home.listens()) {
            add(() -> forgetAllIfAllAre(theirs, topic));
        } else {
            add(() -> arrivals.add(arrivals.beginForget(topic, false, 0)));
            values.stream()
                    .filter(theirs.negate())
                    .forEach(value -> add(() -> arrivals.add(arrivals.batch.beginCopy(value), value.origin())));
        }
    }

    /** Looks again, since other peers may have been served while this waited. */
    private void forgetAllIfAllAre(Predicate<Message<?>> theirs, Topic<?> topic) {
        List<? extends Message<?>> values = home.bus.retained(topic);
        if (values.stream().allMatch(theirs)) {
            arrivals.add(arrivals.beginForget(topic, false, 0));
        } else {
            forgetEach(values, theirs);
        }
    }

    private void forgetEach(List<? extends Message<?>> values, Predicate<Message<?>> theirs) {
        values.stream().filter(theirs).filter(Message::hasTarget).forEach(value -> add(() -> forget(value)));
    }

    /** The game may have replaced it since it was listed. */
    private void forget(Message<?> value) {
        if (CORE.isRetainedFrom(home.bus, value.topic(), value.target(), Objects.requireNonNull(value.origin()))) {
            arrivals.add(arrivals.beginForget(value.topic(), true, value.target()));
        }
    }
}
