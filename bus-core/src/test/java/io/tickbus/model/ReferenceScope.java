package io.tickbus.model;

import static io.tickbus.model.ReferenceBus.require;

import io.tickbus.model.Subject.Listener;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A scope as a few flags, which hold for its children too. */
final class ReferenceScope implements Subject.Group {
    enum Role {
        HANDLER,
        UNHEARD,
        FORGETS,
        ACTION
    }

    /** A subscription, which has a scope of its own so that it can be closed. A null topic or target stands for all. */
    record Entry(
            ReferenceScope scope,
            Role role,
            @Nullable Integer topic,
            @Nullable Long target,
            Listener listener) {
        boolean wants(Post post) {
            return role != Role.ACTION
                    && (role == Role.FORGETS) == (post.mark() == Post.Mark.FORGET)
                    && (topic == null || topic == post.note().topic())
                    && (target == null || target.equals(post.note().target()));
        }

        boolean isParticular() {
            return topic != null || target != null;
        }

        /** Returns the scope that the user subscribed in. */
        ReferenceScope owner() {
            return scope.parent;
        }
    }

    final int serial;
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
    private int resumedAt = -1;

    /** It has had its chance at the messages up to this place. */
    int servedTo;
    /** The place at which it was disabled, unless a late handler did that. With no pause it had heard all up to there. */
    int silencedAt;

    ReferenceScope(ReferenceInbox inbox, @Nullable ReferenceScope parent, int priority, int start) {
        this.inbox = inbox;
        this.parent = parent;
        this.priority = priority;
        this.start = start;
        serial = inbox.scopes++;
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

    /** Tells whether it is paused, or has been resumed since its inbox last took a message. */
    boolean isBehind() {
        return paused || resumedAt == inbox.arrears.place() || (parent != null && parent.isBehind());
    }

    private List<Entry> entriesWithin() {
        return inbox.entries.stream()
                .filter(entry -> entry.scope().isWithin(this))
                .toList();
    }

    private boolean isWithin(ReferenceScope other) {
        return this == other || (parent != null && parent.isWithin(other));
    }

    @Override
    public Runnable subscribe(@Nullable Integer topic, @Nullable Long target, Listener listener) {
        return add(child(null), Role.HANDLER, topic, target, listener).scope()::close;
    }

    @Override
    public Runnable subscribeRetained(int topic, @Nullable Long target, Listener listener) {
        return add(new Entry(child(null), Role.HANDLER, topic, target, listener), true)
                .scope()::close;
    }

    @Override
    public Runnable subscribeForgets(int topic, Listener listener) {
        return add(child(null), Role.FORGETS, topic, null, listener).scope()::close;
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
        CompletableFuture<?> unused = future.whenComplete((note, failure) -> {
            own.close();
            inbox.futures.remove(own);
        });
        inbox.futures.put(own, future);
        inbox.cancelFuturesIfDry();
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
        return add(new Entry(own, role, topic, target, listener), false);
    }

    private Entry add(Entry entry, boolean catchesUp) {
        require(entry.topic() == null || inbox.takes(entry.topic()));
        inbox.entries.add(entry);
        inbox.arrears.subscribed(entry, catchesUp);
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
        Map<Entry, Boolean> before = new LinkedHashMap<>();
        entriesWithin().forEach(entry -> before.put(entry, entry.scope().hears()));
        this.enabled = enabled;
        before.forEach((entry, heard) -> {
            if (entry.scope().hears() != heard) {
                entry.owner().silencedAt = inbox.arrears.placeOfChange(entry) == null ? inbox.arrears.place() : 0;
                if (!heard) {
                    inbox.arrears.enabled(entry);
                }
            }
        });
    }

    @Override
    public void setPaused(boolean paused) {
        if (closed) {
            return;
        }
        if (paused) {
            fallBehind();
        } else if (this.paused) {
            resumedAt = inbox.arrears.place();
        }
        this.paused = paused;
    }

    private void fallBehind() {
        if (!isBehind()) {
            servedTo = inbox.arrears.place();
            children.forEach(ReferenceScope::fallBehind);
        }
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
            inbox.entries.stream().filter(entry -> entry.scope() == this).forEach(inbox.arrears::closed);
            closed = true;
            children.forEach(ReferenceScope::close);
            owned.forEach(Subject.Resource::close);
        }
    }
}
