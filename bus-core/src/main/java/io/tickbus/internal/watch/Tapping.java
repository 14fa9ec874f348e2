package io.tickbus.internal.watch;

import io.tickbus.Message;
import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.deliver.Turn;
import io.tickbus.internal.scope.ScopeTree;
import io.tickbus.internal.spi.Pilot;
import io.tickbus.internal.spi.Tap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The turn that shows an inbox to another module's {@link Tap}, from the drain after it was set. */
public final class Tapping implements Turn {
    private record Setting(Tap tap, @Nullable Pilot pilot) {}

    private final ScopeTree inbox;
    /** Stored under the inbox's lock. */
    private volatile @Nullable Setting setting;

    /** The one that the frame under way began with. Only the draining thread touches it. */
    private @Nullable Setting active;

    public Tapping(ScopeTree inbox) {
        this.inbox = inbox;
    }

    public void set(Tap tap, @Nullable Pilot pilot) {
        synchronized (inbox) {
            if (inbox.isClosed() || setting != null) {
                throw new IllegalStateException(inbox
                        + (inbox.isClosed()
                                ? " is closed; use one that is open"
                                : " is being recorded or replayed; close that first"));
            }
            setting = new Setting(tap, pilot);
            inbox.routes.touch();
        }
    }

    /** Removes a tap if it is the one that is set or, given null, whichever is. Returns the one removed. */
    public @Nullable Tap remove(@Nullable Tap tap) {
        synchronized (inbox) {
            Setting old = setting;
            if (old == null || (tap != null && tap != old.tap)) {
                return null;
            }
            setting = null;
            inbox.routes.touch();
            return old.tap;
        }
    }

    /** Returns the pilot that is set, if there is one. Any thread may call this. */
    public @Nullable Pilot pilot() {
        Setting now = setting;
        return now == null ? null : now.pilot;
    }

    /** Returns the pilot of the drain that has begun, if it has one. */
    @SuppressWarnings("ReferenceEquality") // the same tap may be set again
    public @Nullable Pilot pilotOfDrain() {
        return active == null || active != setting ? null : active.pilot;
    }

    @Override
    public Interest interest() {
        Setting now = setting;
        return now == null ? Interest.NONE : now.tap.seesOnlyForgets() ? Interest.STATE : Interest.MESSAGES;
    }

    @Override
    public void beginDrain() {
        Setting now = setting;
        active = now;
        if (now != null) {
            now.tap.beginDrain();
        }
    }

    @Override
    public void begin(Delivery delivery) {
        if (active == null) {
            return;
        }
        if (delivery.cause == Delivery.Cause.TAKEN) {
            active.tap.taken(delivery.message, inbox.fromNow.marksAhead());
        } else if (delivery.cause == Delivery.Cause.OWED) {
            active.tap.keptDelivered();
        }
    }

    /** Shows the values that a subscription would catch up on, and returns those that it is to get. */
    public List<Message<?>> review(String topic, List<Message<?>> values) {
        Setting now = active;
        if (now == null) {
            return values;
        }
        List<Message<?>> chosen = now.pilot == null ? values : now.pilot.catchUp(topic, values);
        now.tap.caughtUp(chosen);
        return chosen;
    }

    @Override
    public void endDrain(int taken) {
        if (active != null) {
            active.tap.endDrain(taken);
        }
    }

    /** Follows each drain of a settle, and tells whether the settle is done with this inbox. */
    public boolean isSettled(boolean usual) {
        Setting now = setting;
        if (now == null) {
            return usual;
        }
        now.tap.settling();
        return now.pilot == null ? usual : now.pilot.isSettled(usual);
    }

    @Override
    public void endFrame() {
        Setting last = active;
        active = null;
        if (last != null) {
            last.tap.endFrame();
        }
    }
}
