package io.tickbus.model;

import io.tickbus.AnyHandler;
import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.Draft;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.Message;
import io.tickbus.ObjectField;
import io.tickbus.Publisher;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tickbus, as a {@link Subject}. */
final class RealBus implements Subject {
    private static final Topic<Note> NARROW = Topic.named("model.narrow");
    private static final IntField<Note> NARROW_NUMBER = NARROW.intField("number");
    private static final ObjectField<Note, String> NARROW_TEXT = NARROW.objectField("text", String.class);

    /** Keeps its data in the last places of a slot, where the narrow topic has nothing. */
    private static final Topic<Note> WIDE = Topic.named("model.wide");

    private static final List<LongField<Note>> WIDE_WORDS =
            IntStream.range(0, 8).mapToObj(i -> WIDE.longField("word" + i)).toList();
    private static final ObjectField<Note, String> WIDE_UNSET = WIDE.objectField("unset", String.class);
    private static final ObjectField<Note, String> WIDE_TEXT = WIDE.objectField("text", String.class);

    private static final Topic<Note> VALUE = Topic.of("model.value", Note.class);
    private static final List<Topic<Note>> TOPICS = List.of(NARROW, WIDE, VALUE);

    private final Bus bus;
    private final Batch batch;

    RealBus(Setup setup, Consumer<Failure> onError) {
        Bus.Builder builder = Bus.builder().capacity(setup.capacity()).profiling(setup.profiling());
        bus = (setup.onError() ? builder.onError(e -> onError.accept(failure(e))) : builder).build();
        batch = bus.newBatch(setup.batchSize());
    }

    @Override
    public boolean post(Note note, Via via) {
        Draft<Note> draft = write(via == Via.BATCH || via == Via.TRY_BATCH ? batch : bus, note);
        if (via == Via.TRY_POST || via == Via.TRY_BATCH) {
            return draft.tryPost();
        }
        draft.post();
        return true;
    }

    @Override
    public boolean flush(boolean polite) {
        if (polite) {
            return batch.tryFlush();
        }
        batch.flush();
        return true;
    }

    @Override
    public Receiver open(String name) {
        return new RealInbox(bus.openInbox(name));
    }

    @Override
    public Clock newClock() {
        return new RealClock(bus, bus.newTimeline());
    }

    @Override
    public void close() {
        bus.close();
    }

    private static Draft<Note> write(Publisher publisher, Note note) {
        Topic<Note> topic = TOPICS.get(note.topic());
        Draft<Note> draft = publisher.begin(topic);
        if (note.target() != null) {
            draft = draft.to(note.target());
        }
        if (topic.equals(VALUE)) {
            return draft.value(note);
        }
        if (note.number() != 0) {
            draft = topic.equals(NARROW)
                    ? draft.set(NARROW_NUMBER, note.number())
                    : draft.set(WIDE_WORDS.get(note.number() % 8), note.number());
        }
        return note.text() == null ? draft : draft.set(topic.equals(NARROW) ? NARROW_TEXT : WIDE_TEXT, note.text());
    }

    /** Reads every field, so that one left over from another message makes a different note. */
    private static Note read(Message<?> message) {
        int topic = TOPICS.indexOf(message.topic());
        Long target = message.hasTarget() ? message.target() : null;
        Message<Note> m = message.as(TOPICS.get(topic));
        if (m.is(NARROW)) {
            return new Note(topic, target, m.get(NARROW_NUMBER), m.get(NARROW_TEXT));
        }
        if (m.is(WIDE)) {
            long sum = 0;
            for (LongField<Note> word : WIDE_WORDS) {
                sum += m.get(word);
            }
            return new Note(topic, target, (int) sum, m.get(WIDE_UNSET) == null ? m.get(WIDE_TEXT) : "stale");
        }
        return new Note(topic, target, m.value().number(), m.value().text());
    }

    private static Failure failure(HandlerException e) {
        List<String> causes = Stream.concat(Stream.of(e), Stream.of(e.getSuppressed()))
                .map(each -> (each instanceof HandlerException ? each.getCause() : each).getMessage())
                .toList();
        return new Failure(e.inboxName(), e.message() == null ? null : read(e.message()), causes);
    }

    private record RealInbox(Inbox inbox) implements Receiver {
        @Override
        public Group root() {
            return new RealScope(inbox);
        }

        @Override
        public int drain(int limit) {
            try {
                return limit == Integer.MAX_VALUE ? inbox.drain() : inbox.drain(limit);
            } catch (HandlerException e) {
                throw failure(e);
            }
        }
    }

    private record RealScope(Scope scope) implements Group {
        @Override
        public Runnable subscribe(@Nullable Integer topic, @Nullable Long target, Listener listener) {
            AnyHandler handler = m -> {
                if (listener.hear(read(m))) {
                    m.consume();
                }
            };
            Subscription subscription;
            if (topic == null) {
                subscription = target == null ? scope.subscribeAll(handler) : scope.subscribeAll(target, handler);
            } else if (target == null) {
                subscription = scope.subscribe(TOPICS.get(topic), handler::onMessage);
            } else {
                subscription = scope.subscribe(TOPICS.get(topic), target, handler::onMessage);
            }
            return subscription::close;
        }

        @Override
        public Runnable afterDrain(Runnable action) {
            return scope.afterDrain(action)::close;
        }

        @Override
        public Group child(@Nullable Integer priority) {
            return new RealScope(priority == null ? scope.newScope() : scope.newScope(priority));
        }

        @Override
        public void setEnabled(boolean enabled) {
            scope.setEnabled(enabled);
        }

        @Override
        public void close() {
            scope.close();
        }
    }

    private record RealClock(Bus bus, Timeline timeline) implements Clock {
        @Override
        public Alarm schedule(Note note, long ticks, boolean repeating) {
            Draft<Note> draft = write(bus, note);
            return new RealAlarm(
                    timeline, repeating ? draft.postEvery(timeline, ticks) : draft.postAfter(timeline, ticks));
        }

        @Override
        public void advance(long ticks) {
            timeline.advance(ticks);
        }

        @Override
        public int cancelTarget(long target) {
            return timeline.cancelTarget(target);
        }

        @Override
        public int pending() {
            return timeline.pending();
        }

        @Override
        public void close() {
            timeline.close();
        }
    }

    private record RealAlarm(Timeline timeline, long id) implements Alarm {
        @Override
        public boolean cancel() {
            return timeline.cancel(id);
        }

        @Override
        public long remaining() {
            return timeline.remaining(id);
        }
    }
}
