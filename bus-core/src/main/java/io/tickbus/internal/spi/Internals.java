package io.tickbus.internal.spi;

import io.tickbus.Bus;
import io.tickbus.Draft;
import io.tickbus.FloatField;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The way in for Tickbus's other modules. A scope that is passed here stands for its inbox or worker. */
public abstract class Internals {
    private static volatile @Nullable Internals instance;

    /** The API package makes the only one, when {@link Bus} is initialised. */
    protected Internals() {}

    protected static void install(Internals internals) {
        instance = internals;
    }

    public static Internals get() {
        if (instance == null) {
            Objects.requireNonNull(Bus.builder()); // initialises Bus
        }
        return Objects.requireNonNull(instance);
    }

    public abstract Bus busOf(Scope scope);

    /** Sets the tap, from the next drain on, or throws {@link IllegalStateException} if there is one. */
    public abstract void tap(Scope scope, Tap tap);

    /** As {@link #tap}, with a pilot that stays for as long as the tap does. */
    public abstract void steer(Scope scope, Tap tap, Pilot pilot);

    public abstract void untap(Scope scope, Tap tap);

    /** Reports a failure of {@code source} to {@code onError}, or else to the log. Any thread may call this. */
    public abstract void report(Scope scope, Object source, Throwable failure);

    public abstract Alarm alarm(Scope scope, Thread thread);

    public abstract long closeTimeoutNanos(Bus bus);

    /** Returns the backlog of the slowest inbox that takes any of these topics. It allocates nothing. */
    public abstract long backlog(Bus bus, Topic<?>[] topics);

    /** Tells whether retaining a draft would leave the bus with no more than {@code keys} values, or replace one. */
    public abstract boolean mayRetain(Bus bus, Draft<?> draft, int keys);

    /** Tells whether the value that is retained now for this target came from that peer. It allocates nothing. */
    public abstract boolean isRetainedFrom(Bus bus, Topic<?> topic, long target, String origin);

    /**
     * Returns a test, for one thread, that shows a draft to {@code filter} as a message, and spends it if that says no.
     * It allocates nothing.
     */
    public abstract <T> BiPredicate<String, Draft<T>> screen(BiPredicate<String, Message<T>> filter);

    /** Copies what a bus remembers, or throws {@link IllegalStateException} if it does not trace. */
    public abstract Traced traced(Bus bus);

    public abstract int capacity(Bus bus);

    public abstract int maxCapacity(Bus bus);

    public abstract boolean isClosed(Bus bus);

    /** Returns the retained values of every topic, oldest first, as of the posts that have returned. */
    public abstract List<Message<?>> retained(Bus bus);

    /** Returns the same as of the inbox's position. Call it on the draining thread, or while nobody drains. */
    public abstract List<Message<?>> retainedAt(Scope scope);

    /** Returns the name that {@link Topic#bind} gave a class, or null. It declares nothing. */
    public abstract @Nullable String boundName(Class<?> type);

    /** Tells whether the inbox takes a topic, which it does unless it was opened with {@code only}. */
    public abstract boolean takes(Scope scope, Topic<?> topic);

    /**
     * Tells whether what the inbox has yet to deliver is all in its backlog, in a state that a game can rebuild. It is not
     * while a scope keeps messages or has yet to catch up, or a from-now scope has come and gone since one was posted.
     * Nor is it while such a scope may catch up on values that are still queued.
     */
    public abstract boolean isRebuildable(Scope scope);

    /** Returns where the messages of a field's topic hold it, for {@link #bitsAt}. */
    public abstract int offsetOf(FloatField<?> field);

    /** Returns the bits of a float with no check, for a caller that knows the message to be valid and of that topic. */
    public abstract int bitsAt(Message<?> message, int offset);

    /** Sets the four bytes at such an offset, in a draft of that field's topic. */
    public abstract void putBits(Draft<?> draft, int offset, int bits);

    /** Tells whether a message is neither retained nor a forget, and has no origin. */
    public abstract boolean isUnmarked(Message<?> message);

    public abstract boolean isRetained(Message<?> message);

    /** A forget has a topic, perhaps a target, and no contents. */
    public abstract boolean isForget(Message<?> message);

    public abstract <T> Draft<T> asForget(Draft<T> draft);

    /** Sets the message's {@link Message#origin}. */
    public abstract <T> Draft<T> from(Draft<T> draft, String origin);

    /** Spends the draft, and returns its message with its marks. */
    public abstract <T> Message<T> toMessage(Draft<T> draft);

    /** Returns a timeline's time and timers at one instant, and {@code exactly} its numbering too. */
    public abstract SavedTimeline save(Timeline timeline, boolean exactly);

    /** Returns how many ranges of timer IDs the bus has handed out, which decides the IDs of its next timeline. */
    public abstract long idRanges(Bus bus);

    public abstract void setIdRanges(Bus bus, long count);

    /**
     * Replaces the retained values, by posting forgets and then the values, and each timeline's time and timers: all
     * of it, or nothing. The bus makes room for them, unless an earlier load still has it past its {@code maxCapacity}.
     *
     * @return by timeline, the new IDs of its timers
     */
    public abstract long[][] restore(Bus bus, List<Message<?>> retained, List<SavedTimeline> timelines);
}
