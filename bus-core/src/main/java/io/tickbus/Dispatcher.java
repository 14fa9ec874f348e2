package io.tickbus;

import com.lmax.disruptor.EventHandler;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.ring.Reader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An inbox's Disruptor batch handler: it filters each event by its topic's ID and its target, and calls handlers. */
final class Dispatcher implements EventHandler<Payload> {
    private final Reader reader;
    private final Changes changes;
    private final @Nullable Consumer<HandlerException> onError;
    private final @Nullable TopicCounters profile;
    private final Envelope<Object> message = new Envelope<>(true);

    /** Replaced without ordering when the inbox closes. By then every handler is gone from either. */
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
            if (reader.pass(sequence) && !message.isEmpty()) {
                // After the slot was acquired, so a subscription made before its post is seen.
                applyChanges();
                if (profile == null) {
                    deliver();
                } else {
                    long start = System.nanoTime();
                    boolean heard = deliver();
                    profile.taken(message.topicIndex(), heard, heard ? System.nanoTime() - start : 0);
                }
            }
        } finally {
            message.clear();
        }
    }

    /** Merges the three routes that a message can be on, and tells whether any handler was called. */
    private boolean deliver() {
        Routes known = routes;
        Subscriber ofTopic = known.ofTopic(message.topicId());
        Subscriber ofEverything = known.ofEverything();
        Subscriber ofTarget = message.isTargeted() ? known.ofTarget(message.targetId()) : null;
        boolean heard = false;
        message.consumed = false;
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
        routes = new Routes();
    }
}
