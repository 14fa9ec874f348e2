package io.tickbus.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The promises of the bus, kept in the plainest way: a queue and a list of subscriptions for each inbox. */
final class ReferenceBus implements Subject {
    private final Setup setup;
    private final Consumer<Failure> onError;
    private final List<PlainInbox> inboxes = new ArrayList<>();
    private final List<Note> batch = new ArrayList<>();
    private boolean closed;

    ReferenceBus(Setup setup, Consumer<Failure> onError) {
        this.setup = setup;
        this.onError = onError;
    }

    @Override
    public boolean post(Note note, Via via) {
        if (via == Via.POST || via == Via.TRY_POST) {
            return publish(List.of(note), via == Via.TRY_POST);
        }
        require(!closed);
        return (batch.size() < setup.batchSize() || flush(via == Via.TRY_BATCH)) && batch.add(note);
    }

    @Override
    public boolean flush(boolean polite) {
        boolean flushed = batch.isEmpty() || publish(batch, polite);
        if (flushed) {
            batch.clear();
        }
        return flushed;
    }

    private boolean publish(List<Note> notes, boolean polite) {
        require(!closed);
        inboxes.removeIf(inbox -> inbox.root.isClosed());
        if (polite && inboxes.stream().anyMatch(inbox -> inbox.backlog.size() + notes.size() > setup.capacity())) {
            return false;
        }
        inboxes.forEach(inbox -> inbox.backlog.addAll(notes));
        return true;
    }

    @Override
    public Receiver open(String name) {
        require(!closed);
        PlainInbox inbox = new PlainInbox(name);
        inboxes.add(inbox);
        return inbox;
    }

    @Override
    public Clock newClock() {
        require(!closed);
        return new ReferenceClock(this);
    }

    @Override
    public void close() {
        closed = true;
    }

    boolean isClosed() {
        return closed;
    }

    static void require(boolean state) {
        if (!state) {
            throw new IllegalStateException();
        }
    }

    /** A subscription, which is a scope of its own so that it can be closed. A null note stands for the end of a drain. */
    private record Entry(PlainScope scope, Predicate<Note> wants, Listener listener) {}

    private final class PlainInbox implements Receiver {
        final String name;
        final Queue<Note> backlog = new ArrayDeque<>();
        final List<Entry> entries = new ArrayList<>();
        final PlainScope root = new PlainScope(entries, null, 0);
        boolean draining;

        PlainInbox(String name) {
            this.name = name;
        }

        @Override
        public Group root() {
            return root;
        }

        @Override
        public int drain(int limit) {
            require(!draining);
            draining = true;
            int most = Math.min(limit, backlog.size() + setup.capacity());
            int taken = 0;
            Note note = null;
            List<String> causes = new ArrayList<>();
            for (; taken < most && causes.isEmpty() && !root.isClosed() && !backlog.isEmpty(); taken++) {
                note = backlog.remove();
                deliver(note, causes);
            }
            Note failed = causes.isEmpty() ? null : note;
            if (taken > 0) {
                deliver(null, causes);
            }
            draining = false;
            if (!causes.isEmpty()) {
                throw new Failure(name, failed, causes);
            }
            return taken;
        }

        private void deliver(@Nullable Note note, List<String> causes) {
            for (Entry entry : List.copyOf(entries)) {
                try {
                    if (entry.wants().test(note)
                            && entry.scope().hears()
                            && entry.listener().hear(note)) {
                        return;
                    }
                } catch (RuntimeException e) {
                    if (setup.onError()) {
                        onError.accept(new Failure(name, note, List.of(e.getMessage())));
                    } else {
                        causes.add(e.getMessage());
                    }
                }
            }
        }
    }

    private static final class PlainScope implements Group {
        final List<Entry> entries;
        final @Nullable PlainScope parent;
        final int priority;
        boolean enabled = true;
        boolean closed;

        PlainScope(List<Entry> entries, @Nullable PlainScope parent, int priority) {
            this.entries = entries;
            this.parent = parent;
            this.priority = priority;
        }

        boolean isClosed() {
            return closed || (parent != null && parent.isClosed());
        }

        boolean hears() {
            return enabled && !closed && (parent == null || parent.hears());
        }

        @Override
        public Runnable subscribe(@Nullable Integer topic, @Nullable Long target, Listener listener) {
            return add(
                    note -> note != null
                            && (topic == null || topic == note.topic())
                            && (target == null || target.equals(note.target())),
                    listener);
        }

        @Override
        public Runnable afterDrain(Runnable action) {
            return add(Objects::isNull, none -> {
                action.run();
                return false;
            });
        }

        private Runnable add(Predicate<Note> wants, Listener listener) {
            PlainScope own = child(null);
            entries.add(new Entry(own, wants, listener));
            entries.sort(Comparator.comparing(entry -> entry.scope().priority, Comparator.reverseOrder()));
            return own::close;
        }

        @Override
        public PlainScope child(@Nullable Integer ownPriority) {
            require(!isClosed());
            return new PlainScope(entries, this, ownPriority == null ? priority : ownPriority);
        }

        @Override
        public void setEnabled(boolean enabled) {
            this.enabled = enabled;
        }

        @Override
        public void close() {
            closed = true;
        }
    }
}
