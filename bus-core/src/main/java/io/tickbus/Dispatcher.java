package io.tickbus;

import com.lmax.disruptor.EventHandler;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.ring.Reader;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An inbox's Disruptor batch handler: it filters each event by its topic's ID and its target, and calls handlers. */
final class Dispatcher implements EventHandler<Payload> {
    static {
        Fusion.prepare();
    }

    private final Reader reader;
    private final Changes changes;
    private final @Nullable Consumer<HandlerException> onError;
    private final @Nullable TopicCounters profile;
    private final Envelope<Object> message = new Envelope<>(true);

    /** Made in advance, because they take the others' place without ordering when the inbox closes. */
    private final Routes noRoutes = new Routes();

    private Routes routes = new Routes();

    private @Nullable HandlerException unreported;
    private boolean interrupted;
    private volatile long errors;

    Dispatcher(
            Reader reader,
            Changes changes,
            @Nullable Consumer<HandlerException> onError,
            @Nullable TopicCounters profile) {
        this.reader = reader;
        this.changes = changes;
        this.onError = onError;
        this.profile = profile;
    }

    @Override
    public void onEvent(Payload slot, long sequence, boolean endOfBatch) {
        // With a copy the slot is free before any handler runs, so that follow-ups find room.
        message.copyFrom(slot);
        try {
            if (reader.pass(sequence, message) && !message.isEmpty()) {
                // After the slot was acquired, so a subscription made before its post is seen.
                applyChanges();
                deliver(sequence);
            }
        } finally {
            message.clear();
        }
    }

    private void deliver(long sequence) {
        Routes known = routes;
        TopicRoute route = known.ofTopic(message.topicId());
        Subscriber ofEverything = known.ofEverything();
        Subscriber ofTarget = message.isTargeted() ? known.ofTarget(message.targetId()) : null;
        message.consumed = false;
        if (profile != null) {
            callProfiled(profile, route == null ? null : route.first(), ofEverything, ofTarget);
        } else if (ofEverything != null || ofTarget != null) {
            callInOrder(route == null ? null : route.first(), ofEverything, ofTarget);
        } else if (route != null) {
            MethodHandle fused = route.fused;
            if (fused != null) {
                Fusion.run(fused);
            } else {
                callUnfused(route, sequence);
            }
        }
    }

    private void callUnfused(TopicRoute route, long sequence) {
        callInOrder(route.first(), null, null);
        if (route.ripens(sequence)) {
            fuse(route);
        }
    }

    @SuppressWarnings("unchecked") // the route matched the topic
    private void fuse(TopicRoute route) {
        List<Runnable> steps = new ArrayList<>();
        for (Subscriber subscriber = route.first(); subscriber != null; subscriber = subscriber.next) {
            Handler<Object> handler = (Handler<Object>) subscriber.handler();
            if (handler == null) {
                return; // it has just closed, and that change starts the count again
            }
            subscriber.fusedInto = route;
            steps.add(new Step(this, message, subscriber, handler));
        }
        message.consumed = true; // so that the steps do nothing
        route.fused = Fusion.fuse(steps);
    }

    /** One call of a fused route. It is a record because the JIT trusts a constant record's components. */
    private record Step(Dispatcher dispatcher, Envelope<Object> message, Subscriber subscriber, Handler<Object> handler)
            implements Runnable {
        @Override
        public void run() {
            if (!message.consumed && subscriber.active != null) {
                try {
                    handler.onMessage(message);
                } catch (Throwable thrown) {
                    dispatcher.report(thrown);
                }
            }
        }
    }

    private void callProfiled(
            TopicCounters counters,
            @Nullable Subscriber ofTopic,
            @Nullable Subscriber ofEverything,
            @Nullable Subscriber ofTarget) {
        boolean wanted = ofTopic != null || ofEverything != null || ofTarget != null;
        long start = wanted ? System.nanoTime() : 0;
        boolean heard = callInOrder(ofTopic, ofEverything, ofTarget);
        counters.taken(message.topicIndex(), heard, heard ? System.nanoTime() - start : 0);
    }

    /** Merges the three routes that a message can be on, and tells whether any handler was called. */
    private boolean callInOrder(
            @Nullable Subscriber ofTopic, @Nullable Subscriber ofEverything, @Nullable Subscriber ofTarget) {
        boolean heard = false;
        do {
            Subscriber subscriber = earlier(earlier(ofTopic, ofEverything), ofTarget);
            if (subscriber == null) {
                break;
            }
            if (subscriber == ofTopic) {
                ofTopic = subscriber.next;
            } else if (subscriber == ofTarget) {
                ofTarget = subscriber.next;
            } else {
                ofEverything = subscriber.next;
            }
            heard |= subscriber.wants(message.topicIndex()) && call(subscriber);
        } while (!message.consumed);
        return heard;
    }

    private static @Nullable Subscriber earlier(@Nullable Subscriber one, @Nullable Subscriber other) {
        return one == null || (other != null && other.compareTo(one) < 0) ? other : one;
    }

    @SuppressWarnings("unchecked") // the route, or wants(), matched the topic
    private boolean call(Subscriber subscriber) {
        Handler<Object> handler = (Handler<Object>) subscriber.active; // sees what Subscriber.end() stored
        if (handler == null) {
            return false;
        }
        try {
            handler.onMessage(message);
        } catch (Throwable thrown) {
            report(thrown);
        }
        return true;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // one thread drains at a time
    private void report(Throwable thrown) {
        interrupted |= thrown instanceof InterruptedException;
        errors++;
        HandlerException failure =
                new HandlerException(reader.name(), message.isEmpty() ? null : message.copy(), thrown);
        Flight.RECORDER.handlerError(failure);
        if (onError != null) {
            try {
                onError.accept(failure);
                return;
            } catch (Throwable again) {
                Resources.<Throwable>suppress(failure, again);
            }
        }
        unreported = Resources.suppress(unreported, failure);
    }

    void afterDrain() {
        applyChanges();
        for (Subscriber subscriber = routes.ofAfterDrain(); subscriber != null; subscriber = subscriber.next) {
            call(subscriber);
        }
    }

    void applyChanges() {
        if (changes.any()) {
            changes.applyTo(routes);
        }
    }

    boolean hasFailed() {
        return unreported != null;
    }

    /** Sets the interrupt that a handler cleared by throwing, and throws the failure that no {@code onError} took. */
    void endDrain() {
        if (interrupted) {
            interrupted = false;
            Thread.currentThread().interrupt();
        }
        HandlerException failure = unreported;
        if (failure != null) {
            unreported = null;
            throw failure;
        }
    }

    long errors() {
        return errors;
    }

    void dropRoutes() {
        routes = noRoutes;
    }
}
