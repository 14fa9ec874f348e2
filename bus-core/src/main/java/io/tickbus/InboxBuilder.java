package io.tickbus;

import com.google.errorprone.annotations.CheckReturnValue;
import io.tickbus.internal.inbox.InboxCore;
import io.tickbus.internal.inbox.Inboxes;
import io.tickbus.internal.schema.Schema;
import io.tickbus.internal.schema.Schemas;
import io.tickbus.internal.util.Checks;
import java.util.ArrayList;
import java.util.List;

/** The settings of an inbox or a worker, from {@link Bus#inbox}. A builder is for one thread. */
public final class InboxBuilder {
    private final Inboxes inboxes;
    private final String name;
    private final List<Schema<?>> only = new ArrayList<>();
    private final List<InboxCore> upstreams = new ArrayList<>();

    InboxBuilder(Inboxes inboxes, String name) {
        this.inboxes = inboxes;
        this.name = Checks.name(name, "inbox name");
    }

    /**
     * Has it take these topics and no others. Only they count in its backlog, so however slow it is, it neither grows
     * the ring nor makes a post of another topic fail. Posts of these are refused as any are, when its backlog is at
     * the bus's capacity or its largest. Subscribing there to another topic throws. Several calls add up.
     */
    public InboxBuilder only(Topic<?>... topics) {
        if (Checks.given(topics, "topics").length == 0) {
            throw new IllegalArgumentException("only() names no topic; pass at least one, or leave the call out");
        }
        List<Schema<?>> schemas = new ArrayList<>();
        for (Topic<?> topic : topics) {
            schemas.add(Schemas.of(topic));
        }
        only.addAll(schemas);
        return this;
    }

    /**
     * Has it take a message only when {@code upstream}'s handlers have finished with it, by returning or by throwing,
     * and see what they wrote. A drain takes what is ready and does not wait. A closed upstream holds nobody, and one
     * built with {@link #only} holds only from the first of its own messages on. Several calls add up.
     *
     * <p>A worker sleeps behind a slow upstream. A {@link Scope#subscribeRetained} waits too, until the upstream has
     * finished with those values and has caught up itself. Nothing waits for the upstream's {@link Scope#afterDrain
     * afterDrain} actions, or for what a paused scope keeps there.
     */
    public InboxBuilder after(Inbox upstream) {
        upstreams.add(inboxes.coreOf(upstream, "upstream"));
        return this;
    }

    /** As {@link #after(Inbox)}. */
    public InboxBuilder after(Worker upstream) {
        upstreams.add(inboxes.coreOf(upstream, "upstream"));
        return this;
    }

    /** Opens the inbox, as {@link Bus#openInbox} does. */
    @CheckReturnValue
    public Inbox open() {
        return inboxes.openInbox(name, only, upstreams);
    }

    /** Starts the worker, which idles by {@link Idle#SLEEP}. */
    public Worker start() {
        return start(Idle.SLEEP);
    }

    /** Starts the worker, as {@link Bus#startWorker(String, Idle)} does. */
    public Worker start(Idle idle) {
        return inboxes.startWorker(name, only, upstreams, idle);
    }
}
