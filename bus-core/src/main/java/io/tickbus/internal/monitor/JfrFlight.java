package io.tickbus.internal.monitor;

import io.tickbus.HandlerException;
import io.tickbus.Message;
import io.tickbus.internal.util.NotOnAndroid;
import io.tickbus.internal.util.Text;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Threshold;
import org.jspecify.annotations.Nullable;

/**
 * The Flight Recorder events. None is loaded until a recorder has been started, since the first takes over 100 ms. If an
 * event's initialiser overflows a poster's stack, that costs the event and must not cost the bus. For the same reason
 * there is no lambda to link here.
 */
@SuppressWarnings("UnusedVariable") // the recorder reads the events' fields
@NotOnAndroid
final class JfrFlight extends Flight {
    private JfrFlight() {}

    /** Throws {@link LinkageError} on a runtime without {@code jdk.jfr}. */
    static Flight create() {
        FlightRecorder.isInitialized();
        return new JfrFlight();
    }

    @Override
    public void growth(int ringSize) {
        try {
            if (FlightRecorder.isInitialized()) {
                Growth event = new Growth();
                event.ringSize = ringSize;
                event.commit();
            }
        } catch (LinkageError brokenEventClass) {
            // See the class comment.
        }
    }

    @Override
    public void busFull(String explanation) {
        try {
            if (FlightRecorder.isInitialized()) {
                BusFull event = new BusFull();
                event.explanation = explanation;
                event.commit();
            }
        } catch (LinkageError brokenEventClass) {
            // See the class comment.
        }
    }

    @Override
    public void handlerError(HandlerException failure) {
        try {
            if (FlightRecorder.isInitialized()) {
                Message<?> message = failure.message();
                HandlerError event = new HandlerError();
                event.inbox = Text.of(failure.inboxName());
                event.topic = message == null ? null : message.topic().toString();
                event.error = Text.of(failure.getCause());
                event.commit();
            }
        } catch (LinkageError brokenEventClass) {
            // See the class comment.
        }
    }

    @Override
    public DrainWatch newDrainWatch() {
        return new DrainWatch() {
            /** Reused, so that a drain allocates nothing while it is being recorded either. */
            private @Nullable SlowDrain event = FlightRecorder.isInitialized() ? new SlowDrain() : null;

            @Override
            public void begin() {
                if (event == null && FlightRecorder.isInitialized()) {
                    event = new SlowDrain();
                }
                if (event != null) {
                    event.begin();
                }
            }

            @Override
            public void end(String inbox, int taken) {
                if (event != null && event.isEnabled()) {
                    event.end();
                    if (event.shouldCommit()) {
                        event.inbox = Text.of(inbox);
                        event.taken = taken;
                        event.commit();
                    }
                }
            }
        };
    }

    @Name("io.tickbus.Growth")
    @Label("Ring Growth")
    @Description("The ring was full and doubled; a larger capacity avoids it")
    @Category("Tickbus")
    @NotOnAndroid
    static final class Growth extends Event {
        @Label("Ring Size")
        int ringSize;
    }

    @Name("io.tickbus.BusFull")
    @Label("Bus Full")
    @Description("A post threw BusFullException")
    @Category("Tickbus")
    @NotOnAndroid
    static final class BusFull extends Event {
        @Label("Explanation")
        @Nullable
        String explanation;
    }

    @Name("io.tickbus.HandlerError")
    @Label("Handler Error")
    @Description("A handler or an afterDrain action threw")
    @Category("Tickbus")
    @NotOnAndroid
    static final class HandlerError extends Event {
        @Label("Inbox")
        @Nullable
        String inbox;

        @Label("Topic")
        @Nullable
        String topic;

        @Label("Error")
        @Nullable
        String error;
    }

    @Name("io.tickbus.SlowDrain")
    @Label("Slow Drain")
    @Description("A drain took longer than the threshold")
    @Category("Tickbus")
    @Threshold("4 ms")
    @NotOnAndroid
    static final class SlowDrain extends Event {
        @Label("Inbox")
        @Nullable
        String inbox;

        @Label("Messages Taken")
        int taken;
    }
}
