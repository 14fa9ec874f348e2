package io.tickbus.internal.monitor;

import io.tickbus.HandlerException;
import io.tickbus.Message;
import io.tickbus.internal.util.Text;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where the failures of one inbox or worker go: to {@code onError} if that takes them, and else to the log or, for an
 * inbox, to whoever drains it.
 */
public final class Failures {
    /** The constructor of a {@link HandlerException}. */
    public interface Maker {
        HandlerException make(
                String inbox, String where, Object handler, @Nullable Message<?> message, Throwable cause);
    }

    private final String inbox;
    private final Maker maker;
    private final @Nullable Consumer<HandlerException> onError;
    private final boolean logsAll;
    private final ErrorLog log;
    private final AtomicLong count = new AtomicLong();

    /** What the drain or dispatch under way is to throw. Public, so that it can be stored with no stack or heap left. */
    public @Nullable Throwable unreported;

    /** The last failure that a nested dispatch threw, which has been counted. */
    private @Nullable Throwable passingThrough;

    private boolean interrupted;

    public Failures(String inbox, boolean worker, Maker maker, @Nullable Consumer<HandlerException> onError) {
        this.inbox = inbox;
        this.maker = maker;
        this.onError = onError;
        logsAll = worker;
        log = new ErrorLog((worker ? "worker " : "inbox ") + Text.quote(inbox));
    }

    /** Reports, on the draining thread, that a handler threw, or with no message that an afterDrain action did. */
    public void handlerThrew(Object handler, @Nullable String scope, @Nullable Message<?> message, Throwable thrown) {
        if (thrown == passingThrough) {
            unreported = suppress(unreported, thrown);
            return;
        }
        count.incrementAndGet();
        interrupted |= thrown instanceof InterruptedException && !logsAll;
        Message<?> copy = message == null ? null : message.copy();
        String where = (scope == null ? "" : "in scope " + Text.quote(scope) + " ")
                + (copy == null ? "in afterDrain" : "on " + copy);
        HandlerException failure = maker.make(inbox, where, handler, copy, thrown);
        if (isTaken(failure)) {
            return;
        }
        if (logsAll) {
            log.report(failure);
        } else {
            unreported = suppress(unreported, failure);
        }
    }

    /** Reports, from any thread, a failure that no drain should throw. */
    public void failedAside(Object source, String where, Throwable thrown) {
        count.incrementAndGet();
        HandlerException failure = maker.make(inbox, where, source, null, thrown);
        if (!isTaken(failure)) {
            log.report(failure);
        }
    }

    private boolean isTaken(HandlerException failure) {
        Flight.RECORDER.handlerError(failure);
        if (onError == null) {
            return false;
        }
        try {
            onError.accept(failure);
            return true;
        } catch (Throwable again) {
            Failures.<Throwable>suppress(failure, again);
            return false;
        }
    }

    /**
     * Ends a drain or a dispatch: throws the failure that no {@code onError} took, and unless it is nested sets the
     * interrupt that a handler cleared by throwing.
     */
    public void throwUnreported(boolean nested) {
        if (interrupted && !nested) {
            interrupted = false;
            Thread.currentThread().interrupt();
        }
        Throwable failure = unreported;
        if (failure == null) {
            if (passingThrough != null && !nested) {
                passingThrough = null;
            }
            return;
        }
        unreported = null;
        passingThrough = nested ? failure : null;
        rethrow(failure, "a handler failed, and there was no memory or stack to say more");
    }

    public ErrorLog log() {
        return log;
    }

    public long count() {
        return count.get();
    }

    /** Throws a failure as it is if that is unchecked, and else wrapped. */
    public static void rethrow(Throwable failure, String ifChecked) {
        if (failure instanceof RuntimeException unchecked) {
            throw unchecked;
        }
        if (failure instanceof Error error) {
            throw error;
        }
        throw new IllegalStateException(ifChecked + ": " + Text.of(failure), failure);
    }

    /** Returns {@code first} with {@code next} suppressed in it, or {@code next} if it is the first. */
    public static <T extends Throwable> T suppress(@Nullable T first, T next) {
        if (first == null) {
            return next;
        }
        if (first != next) {
            first.addSuppressed(next);
        }
        return first;
    }
}
