package io.tickbus.model;

import static io.tickbus.model.RealNotes.TOPICS;
import static io.tickbus.model.RealNotes.failure;
import static io.tickbus.model.RealNotes.read;
import static io.tickbus.model.RealNotes.write;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.AnyHandler;
import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.Draft;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.InboxBuilder;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Timeline;
import io.tickbus.TopicBatch;
import io.tickbus.Worker;
import io.tickbus.harness.Waits;
import io.tickbus.internal.timer.Timer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tickbus, as a {@link Subject}. */
final class RealBus implements Subject {
    private final Bus bus;
    private final Batch batch;
    private final List<TopicBatch<Note>> runs;
    private boolean opensWorker;

    RealBus(Setup setup, Consumer<Failure> onError) {
        Bus.Builder builder = Bus.builder().capacity(setup.capacity()).profiling(setup.profiling());
        if (setup.tracing()) {
            builder.tracing(64);
        }
        bus = (setup.onError() ? builder.onError(e -> onError.accept(failure(e))) : builder).build();
        batch = bus.newBatch(setup.batchSize());
        runs = TOPICS.stream()
                .map(topic -> bus.newBatch(topic, setup.batchSize()))
                .toList();
        opensWorker = setup.worker();
    }

    @Override
    public boolean post(Post post, Via via) {
        if (post.mark() == Post.Mark.FORGET) {
            forget(post.note());
            return true;
        }
        Draft<Note> draft = write(via == Via.BATCH || via == Via.TRY_BATCH ? batch : bus, post);
        if (via == Via.TRY_POST || via == Via.TRY_BATCH) {
            return draft.tryPost();
        }
        draft.post();
        return true;
    }

    @Override
    public void postRun(List<Note> notes) {
        TopicBatch<Note> run = runs.get(notes.get(0).topic());
        notes.forEach(note -> RealNotes.add(run, note));
        run.flush();
    }

    private void forget(Note note) {
        if (note.target() == null) {
            bus.forget(TOPICS.get(note.topic()));
        } else {
            bus.forget(TOPICS.get(note.topic()), note.target());
        }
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
    public List<Note> retained(int topic) {
        return bus.retained(TOPICS.get(topic)).stream().map(RealNotes::read).toList();
    }

    @Override
    public boolean hasSubscribers(int topic) {
        return bus.hasSubscribers(TOPICS.get(topic));
    }

    @Override
    public Receiver open(String name, Set<Integer> only, List<Receiver> upstreams) {
        InboxBuilder builder = bus.inbox(name);
        only.forEach(topic -> builder.only(TOPICS.get(topic)));
        upstreams.forEach(upstream -> builder.after(((RealInbox) upstream).inbox()));
        if (opensWorker) {
            opensWorker = false;
            return new RealWorker(builder.start());
        }
        return new RealInbox(bus, builder.open());
    }

    @Override
    public void letWorkerFinish(Receiver worker) {
        assertThat(settle(List.of(), true)).as("settled").isTrue();
    }

    @Override
    public boolean settle(List<Receiver> inboxes, boolean patient) {
        Inbox[] given = inboxes.stream().map(each -> ((RealInbox) each).inbox()).toArray(Inbox[]::new);
        try {
            return bus.settle(patient ? Waits.PATIENCE_SECONDS : 0, TimeUnit.SECONDS, given);
        } catch (HandlerException e) {
            throw failure(e);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public Clock newClock() {
        return new RealClock(bus, bus.newTimeline());
    }

    @Override
    public void close() {
        bus.close();
    }

    private record RealInbox(Bus bus, Inbox inbox) implements Receiver {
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

        @Override
        public boolean dispatch(Note note) {
            try {
                return write(bus, note).dispatch(inbox);
            } catch (HandlerException e) {
                throw failure(e);
            }
        }

        @Override
        public long backlog() {
            return inbox.backlog();
        }
    }

    /** Nobody else can drain a worker, or dispatch to it. */
    private record RealWorker(Worker worker) implements Receiver {
        @Override
        public Group root() {
            return new RealScope(worker);
        }

        @Override
        public int drain(int limit) {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean dispatch(Note note) {
            throw new UnsupportedOperationException();
        }

        @Override
        public long backlog() {
            return worker.backlog();
        }
    }

    private record RealScope(Scope scope) implements Group {
        @Override
        public Runnable subscribe(@Nullable Integer topic, @Nullable Long target, Listener listener) {
            AnyHandler handler = handler(listener);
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
        public Runnable subscribeRetained(int topic, @Nullable Long target, Listener listener) {
            Subscription subscription = target == null
                    ? scope.subscribeRetained(TOPICS.get(topic), handler(listener)::onMessage)
                    : scope.subscribeRetained(TOPICS.get(topic), target, handler(listener)::onMessage);
            return subscription::close;
        }

        @Override
        public Runnable subscribeForgets(int topic, Listener listener) {
            return scope.subscribeForgets(TOPICS.get(topic), handler(listener)::onMessage)::close;
        }

        @Override
        public Runnable subscribeUnheard(Listener listener) {
            return scope.subscribeUnheard(handler(listener))::close;
        }

        private static AnyHandler handler(Listener listener) {
            return m -> {
                Note note = read(m);
                boolean consumes = listener.hear(note);
                if (!read(m).equals(note)) {
                    throw new IllegalStateException("what the handler did changed its message to " + m);
                }
                if (consumes) {
                    m.consume();
                }
            };
        }

        @Override
        public CompletableFuture<?> next(int topic, @Nullable Long target, Consumer<Note> then) {
            CompletableFuture<Message<Note>> next =
                    target == null ? scope.next(TOPICS.get(topic)) : scope.next(TOPICS.get(topic), target);
            CompletableFuture<?> unused = next.thenAccept(m -> then.accept(read(m)));
            return next;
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
        public Group childNamed(String name) {
            return new RealScope(scope.newScope(name));
        }

        @Override
        public Group childFromNow() {
            return new RealScope(scope.newScopeFromNow());
        }

        @Override
        public void setPaused(boolean paused) {
            if (paused) {
                scope.pause();
            } else {
                scope.resume();
            }
        }

        @Override
        public void own(Resource resource) {
            scope.own(resource);
        }

        @Override
        public void disown(Resource resource) {
            scope.disown(resource);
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
        public Alarm schedule(Post post, long first, long period) {
            return new RealAlarm(timeline, schedule(write(bus, post), first, period));
        }

        private long schedule(Draft<?> draft, long first, long period) {
            if (period == 0) {
                return draft.postAfter(timeline, first);
            }
            return first == period ? draft.postEvery(timeline, period) : draft.postEvery(timeline, first, period);
        }

        @Override
        public void advance(long ticks, Receiver inbox) {
            try {
                timeline.advance(ticks, ((RealInbox) inbox).inbox());
            } catch (HandlerException e) {
                throw failure(e);
            }
        }

        @Override
        public long now() {
            return timeline.now();
        }

        @Override
        public List<Timer> timers() {
            return timeline.timers().stream()
                    .map(timer -> new Timer(read(timer.message()), timer.remaining(), timer.period()))
                    .toList();
        }

        @Override
        public void copyTo(Clock other) {
            for (Timeline.Pending timer : timeline.timers()) {
                ((RealClock) other).schedule(bus.beginCopy(timer.message()), timer.remaining(), timer.period());
            }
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
