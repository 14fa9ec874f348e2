package io.tickbus.model;

import static io.tickbus.model.ReferenceBus.require;

import io.tickbus.model.Subject.Listener;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A scope as a few flags, which hold for its children too. */
final class ReferenceScope implements Subject.Group {
    enum Role {
        HANDLER,
        UNHEARD,
        ACTION
    }

    /** A subscription, which has a scope of its own so that it can be closed. A null topic or target stands for all. */
    record Entry(
            ReferenceScope scope,
            Role role,
            @Nullable Integer topic,
            @Nullable Long target,
            Listener listener) {
        boolean wants(Note note) {
            return role != Role.ACTION
                    && (topic == null || topic == note.topic())
                    && (target == null || target.equals(note.target()));
        }
    }

    final int priority;
    /** The first sequence that it may hear. */
    final int start;

    private final ReferenceInbox inbox;
    private final @Nullable ReferenceScope parent;
    private final List<ReferenceScope> children = new ArrayList<>();
    private final List<Subject.Resource> owned = new ArrayList<>();
    private boolean enabled = true;
    private boolean paused;
    private boolean closed;
    private int resumedDuring = -1;

    ReferenceScope(ReferenceInbox inbox, @Nullable ReferenceScope parent, int priority, int start) {
        this.inbox = inbox;
        this.parent = parent;
        this.priority = priority;
        this.start = start;
    }

    boolean isClosed() {
        return closed;
    }

    boolean hears() {
        return enabled && !closed && (parent == null || parent.hears());
    }

    boolean isPaused() {
        return paused || (parent != null && parent.isPaused());
    }

    boolean wasResumedDuring(int sequence) {
        return resumedDuring == sequence || (parent != null && parent.wasResumedDuring(sequence));
    }

    @Override
    public Runnable subscribe(@Nullable Integer topic, @Nullable Long target, Listener listener) {
        return add(child(null), Role.HANDLER, topic, target, listener).scope()::close;
    }

    @Override
    public Runnable subscribeRetained(int topic, @Nullable Long target, Listener listener) {
        Entry entry = add(child(null), Role.HANDLER, topic, target, listener);
        inbox.catchUp(entry);
        return entry.scope()::close;
    }

    @Override
    public Runnable subscribeUnheard(Listener listener) {
        return add(child(null), Role.UNHEARD, null, null, listener).scope()::close;
    }

    @Override
    public CompletableFuture<?> next(int topic, @Nullable Long target, Consumer<Note> then) {
        CompletableFuture<Note> future = new CompletableFuture<>();
        ReferenceScope own = child(null);
        add(own, Role.HANDLER, topic, target, note -> {
            future.complete(note);
            then.accept(note);
            return false;
        });
        own.own(() -> future.cancel(false));
        CompletableFuture<?> unused = future.whenComplete((note, failure) -> own.close());
        return future;
    }

    @Override
    public Runnable afterDrain(Runnable action) {
        Listener listener = none -> {
            action.run();
            return false;
        };
        return add(child(null), Role.ACTION, null, null, listener).scope()::close;
    }

    private Entry add(
            ReferenceScope own, Role role, @Nullable Integer topic, @Nullable Long target, Listener listener) {
        require(topic == null || inbox.takes(topic));
        Entry entry = new Entry(own, role, topic, target, listener);
        inbox.add(entry);
        return entry;
    }

    @Override
    public ReferenceScope child(@Nullable Integer ownPriority) {
        return child(ownPriority == null ? priority : ownPriority, start);
    }

    @Override
    public ReferenceScope childNamed(String name) {
        return child(null);
    }

    @Override
    public ReferenceScope childFromNow() {
        return child(priority, inbox.bus.log.size());
    }

    private ReferenceScope child(int ownPriority, int ownStart) {
        require(!closed);
        ReferenceScope child = new ReferenceScope(inbox, this, ownPriority, ownStart);
        children.add(child);
        return child;
    }

    @Override
    public void setEnabled(boolean enabled) {
        this.enabled = enabled;
    }

    @Override
    public void setPaused(boolean paused) {
        if (this.paused && !paused) {
            resumedDuring = inbox.beingHandled();
        }
        this.paused = paused;
    }

    @Override
    public void own(Subject.Resource resource) {
        if (closed) {
            resource.close();
        }
        require(!closed);
        owned.add(resource);
    }

    @Override
    public void disown(Subject.Resource resource) {
        owned.remove(resource);
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            children.forEach(ReferenceScope::close);
            owned.forEach(Subject.Resource::close);
        }
    }
}
