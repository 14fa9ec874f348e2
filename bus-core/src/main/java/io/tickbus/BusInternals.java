package io.tickbus;

import io.tickbus.internal.classes.ClassTopics;
import io.tickbus.internal.inbox.InboxAlarm;
import io.tickbus.internal.inbox.InboxCore;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.schema.Envelope;
import io.tickbus.internal.schema.Fields;
import io.tickbus.internal.spi.Alarm;
import io.tickbus.internal.spi.Internals;
import io.tickbus.internal.spi.Pilot;
import io.tickbus.internal.spi.SavedTimeline;
import io.tickbus.internal.spi.Tap;
import io.tickbus.internal.spi.Traced;
import io.tickbus.internal.state.RetainedKeys;
import io.tickbus.internal.state.RetainedValues;
import io.tickbus.internal.timer.Timers;
import io.tickbus.internal.trace.Export;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Lends the private parts of the API's classes to Tickbus's other modules. */
final class BusInternals extends Internals {
    private BusInternals() {}

    static void install() {
        install(new BusInternals());
    }

    @Override
    public Bus busOf(Scope scope) {
        return (Bus) InboxCore.of(scope).bus.bus();
    }

    @Override
    public void tap(Scope scope, Tap tap) {
        InboxCore.of(scope).tapping.set(tap, null);
    }

    @Override
    public void steer(Scope scope, Tap tap, Pilot pilot) {
        InboxCore.of(scope).tapping.set(tap, pilot);
    }

    @Override
    public void untap(Scope scope, Tap tap) {
        InboxCore.of(scope).tapping.remove(tap);
    }

    @Override
    public void report(Scope scope, Object source, Throwable failure) {
        InboxCore.of(scope).failures.failedAside(source, "beside its drains", failure);
    }

    @Override
    public Alarm alarm(Scope scope, Thread thread) {
        return new InboxAlarm(InboxCore.of(scope), thread);
    }

    @Override
    public long closeTimeoutNanos(Bus bus) {
        return bus.context.closeNanos();
    }

    @Override
    public long backlog(Bus bus, Topic<?>[] topics) {
        long backlog = bus.poster.chain.backlog();
        for (Topic<?> topic : topics) {
            backlog = Math.max(backlog, bus.poster.sidings.backlogOf(topic.schema.index()));
        }
        return backlog;
    }

    @Override
    public boolean mayRetain(Bus bus, Draft<?> draft, int keys) {
        return bus.poster.retained.admits(draft.payload, keys);
    }

    @Override
    public boolean isRetainedFrom(Bus bus, Topic<?> topic, long target, String origin) {
        return origin.equals(bus.poster.retained.originOf(topic.schema.index(), target));
    }

    @Override
    @SuppressWarnings("unchecked") // it holds nothing but drafts of that type
    public <T> BiPredicate<String, Draft<T>> screen(BiPredicate<String, Message<T>> filter) {
        Envelope<T> shown = (Envelope<T>) Envelope.reusable();
        return (peer, draft) -> {
            shown.copyFrom(draft.payload);
            boolean passes = filter.test(peer, shown);
            shown.clear();
            if (!passes) {
                draft.spend();
            }
            return passes;
        };
    }

    @Override
    public Traced traced(Bus bus) {
        return Export.of(bus.poster.requireTracer());
    }

    @Override
    public int capacity(Bus bus) {
        return bus.poster.chain.capacity();
    }

    @Override
    public int maxCapacity(Bus bus) {
        return bus.poster.chain.maxCapacity();
    }

    @Override
    public boolean isClosed(Bus bus) {
        return bus.poster.chain.isClosed();
    }

    @Override
    public List<Message<?>> retained(Bus bus) {
        return bus.poster.retained.latest(RetainedKeys.ALL, Envelope::copyOf);
    }

    @Override
    public List<Message<?>> retainedAt(Scope scope) {
        return InboxCore.of(scope).retainedAtPosition();
    }

    @Override
    public @Nullable String boundName(Class<?> type) {
        return ClassTopics.boundName(type);
    }

    @Override
    public boolean takes(Scope scope, Topic<?> topic) {
        return InboxCore.of(scope).source.takes(topic.schema.index());
    }

    @Override
    public boolean isRebuildable(Scope scope) {
        InboxCore core = InboxCore.of(scope);
        return !core.keeper.keepsAny()
                && !core.fromNow.hasClosedAhead()
                && !(core.fromNow.hasOpenedAhead()
                        && core.bus.retained().haveChangedAfter(core.source.positionOnBus()));
    }

    @Override
    public int offsetOf(FloatField<?> field) {
        return ((Fields.OfFloat<?>) field).offset();
    }

    @Override
    public int bitsAt(Message<?> message, int offset) {
        return ((Envelope<?>) message).intAt(offset);
    }

    @Override
    public void putBits(Draft<?> draft, int offset, int bits) {
        draft.payload.putInt(offset, bits);
    }

    @Override
    public boolean isUnmarked(Message<?> message) {
        return !Envelope.contentsOf(message).has(Header.RETAINED | Header.FORGET | Header.FROM_PEER);
    }

    @Override
    public boolean isRetained(Message<?> message) {
        return Envelope.contentsOf(message).has(Header.RETAINED);
    }

    @Override
    public boolean isForget(Message<?> message) {
        return Envelope.contentsOf(message).has(Header.FORGET);
    }

    @Override
    public <T> Draft<T> asForget(Draft<T> draft) {
        return draft.asForget();
    }

    @Override
    public <T> Draft<T> from(Draft<T> draft, String origin) {
        return draft.from(origin);
    }

    @Override
    public <T> Message<T> toMessage(Draft<T> draft) {
        return draft.toMessage();
    }

    @Override
    public SavedTimeline save(Timeline timeline, boolean exactly) {
        return timeline.save(exactly);
    }

    @Override
    public long idRanges(Bus bus) {
        return bus.idRanges.get();
    }

    @Override
    public void setIdRanges(Bus bus, long count) {
        bus.idRanges.set(count);
    }

    @Override
    public long[][] restore(Bus bus, List<Message<?>> retained, List<SavedTimeline> timelines) {
        long[][] ids = new long[timelines.size()][];
        Timers[] timers = new Timers[timelines.size()];
        for (int i = 0; i < timers.length; i++) {
            SavedTimeline saved = timelines.get(i);
            ids[i] = new long[saved.timers().size()];
            timers[i] = saved.timeline().prepare(bus.poster, saved, ids[i]);
        }
        Payload[] messages = replacing(bus, retained);
        bus.poster.checkOpen();
        if (messages.length > 0) {
            bus.poster.publishLoad(messages);
        }
        for (int i = 0; i < timers.length; i++) {
            timelines.get(i).timeline().replace(timelines.get(i), timers[i]);
        }
        bus.poster.posted(messages, messages.length, true);
        return ids;
    }

    /** Returns a forget for each topic that has values now, and then the new values. */
    private Payload[] replacing(Bus bus, List<Message<?>> values) {
        List<Payload> messages = new ArrayList<>();
        retained(bus).stream()
                .map(Message::topic)
                .distinct()
                .forEach(topic -> messages.add(
                        Envelope.contentsOf(bus.begin(topic).asForget().toMessage())));
        for (Message<?> value : values) {
            Payload copy = Envelope.copyOf(Envelope.contentsOf(value));
            copy.header = (copy.header | Header.RETAINED) & ~Header.TRACED;
            messages.add(copy);
        }
        if (values.size() > RetainedValues.MAX_KEYS) {
            throw new IllegalStateException(values.size() + " retained values are past the limit of "
                    + RetainedValues.MAX_KEYS + "; load fewer");
        }
        return messages.toArray(new Payload[0]);
    }
}
