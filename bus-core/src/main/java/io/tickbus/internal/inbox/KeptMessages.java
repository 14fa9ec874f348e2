package io.tickbus.internal.inbox;

import io.tickbus.Message;
import io.tickbus.internal.inbox.KeptQueue.Entry;
import io.tickbus.internal.inbox.KeptQueue.Kept;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.ring.RetainedKeys;
import io.tickbus.internal.route.Delivery;
import io.tickbus.internal.route.Reach;
import io.tickbus.internal.route.Subscriber.Turn;
import io.tickbus.internal.schema.Envelope;
import io.tickbus.internal.spi.Pilot;
import io.tickbus.internal.spi.Tap;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one inbox that are delivered out of the ring's turn: those that paused scopes kept, and the retained
 * values that new subscriptions catch up on. Both wait in their scope's {@link KeptQueue}. A queue is due while its
 * scope is not paused, and the due ones are emptied, in the order filled, before the ring's next message.
 *
 * <p>The inbox's lock guards all this, and the draining thread takes it only when there is something to keep or due.
 */
final class KeptMessages {
    private final InboxCore core;
    private final Deque<ScopedSubscriber> catchingUp = new ArrayDeque<>(0);
    private @Nullable KeptQueue due;
    private long order;

    /** The copy of the delivery with this number, so that the next to keep it shares it. */
    private WeakReference<Kept> lastCopy = new WeakReference<>(null);

    private long lastCopied = -1;

    private volatile boolean anyDue;
    /** Counts the times that something became due, so that a flush knows what it waits for. */
    private volatile long requests;

    KeptMessages(InboxCore core) {
        this.core = core;
    }

    boolean anyDue() {
        return anyDue;
    }

    long requests() {
        return requests;
    }

    /** Has a subscription get the retained values first. The caller holds the lock, and has yet to route it. */
    void catchUp(ScopedSubscriber subscriber) {
        catchingUp.add(subscriber);
        request();
    }

    /** Lets go of closed subscriptions that never caught up, or an inbox that is not drained would hoard them. */
    void prune() {
        while (!catchingUp.isEmpty() && catchingUp.getLast().handler == null) {
            catchingUp.removeLast();
        }
        while (!catchingUp.isEmpty() && catchingUp.getFirst().handler == null) {
            catchingUp.removeFirst();
        }
    }

    /** Makes the queue of a scope that is being resumed due. The caller holds the lock. */
    void release(KeptQueue queue) {
        queue.overflowed = false;
        if (queue.first != null) {
            request();
            enqueue(queue);
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // under the lock
    private void request() {
        anyDue = true;
        requests++; // after `anyDue`, so whoever counts this request finds it due or done
        core.bus.chain().sleepers().wake();
    }

    private void enqueue(KeptQueue queue) {
        if (!queue.due && queue.first != null) {
            queue.key = queue.first.order;
            due = KeptQueue.merge(due, queue);
            queue.due = true;
        }
    }

    /** Keeps the message for a subscriber whose scope seemed to be paused, or to have older ones waiting. */
    Turn keep(ScopedSubscriber subscriber, Delivery delivery) {
        ScopeNode scope = subscriber.scope;
        ScopeNode holder;
        Object handler;
        synchronized (core) {
            holder = scope.pausedBy;
            handler = subscriber.handler;
            if (handler == null || !(scope.holdsBack || anyDue)) {
                return Turn.CALL;
            }
            KeptQueue queue = scope.keptQueue();
            KeptQueue limited = holder == null ? queue : holder.keptQueue();
            boolean counted = limited.lastCharged == delivery.number;
            int limit = core.bus.chain().maxCapacity();
            if (holder == null || counted || Math.max(limited.charges, queue.messages) < limit) {
                Entry entry = new Entry(copyOf(delivery), subscriber);
                append(queue, entry);
                if (holder != null && !counted) {
                    entry.charged = limited;
                    limited.charges++;
                    limited.lastCharged = delivery.number;
                }
                if (holder == null) {
                    enqueue(queue);
                }
                return Turn.KEPT;
            }
            if (limited.overflowed) {
                return Turn.MISSED;
            }
            limited.overflowed = true;
        }
        delivery.failed(
                subscriber,
                handler,
                new IllegalStateException(holder + " is paused and has kept its limit of "
                        + core.bus.chain().maxCapacity() + " messages, so it skips the rest; resume it sooner, "
                        + "use setEnabled(false) if it need not catch up, or raise maxCapacity"));
        return Turn.MISSED;
    }

    private Kept copyOf(Delivery delivery) {
        Kept copy = lastCopied == delivery.number ? lastCopy.get() : null;
        if (copy == null) {
            copy = copyOf(delivery.message);
            lastCopy = new WeakReference<>(copy);
            lastCopied = delivery.number;
        }
        return copy;
    }

    private static Kept copyOf(Payload message) {
        Kept copy = new Kept();
        copy.copyFrom(message);
        return copy;
    }

    private void append(KeptQueue queue, Entry entry) {
        entry.order = order++;
        if (queue.last == null || queue.last.message != entry.message) {
            queue.messages++;
        }
        if (queue.last == null) {
            queue.first = entry;
        } else {
            queue.last.next = entry;
        }
        queue.last = entry;
        queue.scope.holdsBack = true;
    }

    /**
     * Takes one step: delivers the oldest message that is due to all who kept it or, if there is none, has one more
     * subscription catch up.
     *
     * @return whether it delivered a message
     */
    boolean deliverNext(Delivery delivery, @Nullable Tap tap) {
        Entry entry = takeDue(null);
        if (entry == null) {
            fetchRetained(tap);
            return false;
        }
        if (tap != null) {
            tap.keptDelivered();
        }
        Kept message = entry.message;
        delivery.message.copyFrom(message);
        for (; entry != null; entry = takeDue(message)) {
            if (!message.consumed && entry.subscriber.scope.listening) {
                delivery.call(entry.subscriber);
                message.consumed = delivery.message.has(Header.CONSUMED);
            }
        }
        delivery.message.clear();
        return true;
    }

    /** Takes the oldest entry that is due, if it is of {@code message} or that is null. */
    private @Nullable Entry takeDue(@Nullable Kept message) {
        synchronized (core) {
            for (KeptQueue queue = due; queue != null; queue = due) {
                Entry entry = queue.scope.pausedBy == null ? queue.first : null;
                if (entry != null && entry.order == queue.key) {
                    boolean wanted =
                            entry.subscriber.handler != null && queue.scope.listening && !entry.message.consumed;
                    if (wanted && message != null && entry.message != message) {
                        return null;
                    }
                    removeFirst(queue, entry);
                    if (wanted) {
                        return entry;
                    }
                } else {
                    due = KeptQueue.merge(queue.left, queue.right);
                    queue.left = queue.right = null;
                    queue.due = entry != null;
                    if (entry != null) {
                        queue.key = entry.order;
                        due = KeptQueue.merge(due, queue); // no deeper than the merge above, so it cannot overflow
                    }
                }
            }
            anyDue = !catchingUp.isEmpty();
            return null;
        }
    }

    private static void removeFirst(KeptQueue queue, Entry entry) {
        queue.first = entry.next;
        if (entry.next == null || entry.next.message != entry.message) {
            queue.messages--;
        }
        if (entry.next == null) {
            queue.last = null;
            queue.scope.holdsBack = queue.scope.pausedBy != null;
        }
        if (entry.charged != null) {
            entry.charged.charges--;
        }
    }

    /** Queues the retained values, as of the inbox's position, for the first subscription that has yet to catch up. */
    private void fetchRetained(@Nullable Tap tap) {
        ScopedSubscriber subscriber;
        long start;
        synchronized (core) {
            prune();
            subscriber = catchingUp.peekFirst();
            if (subscriber == null) {
                return;
            }
            start = core.epochs.startOf(subscriber.scope.epoch, core.intake.positionOnBus());
        }
        RetainedKeys keys =
                new RetainedKeys(subscriber.topicIndex(), subscriber.reach() == Reach.ENTITY, subscriber.target());
        List<Message<?>> values = core.bus.chain().retained().asOf(start, keys, Envelope::copyOf);
        Pilot pilot = core.pilot;
        if (tap != null) {
            values = pilot == null ? values : pilot.catchUp(values);
            tap.caughtUp(values);
        }
        queueRetained(subscriber, values);
    }

    private void queueRetained(ScopedSubscriber subscriber, List<Message<?>> values) {
        Entry[] entries = values.stream()
                .map(value -> new Entry(copyOf(Envelope.contentsOf(value)), subscriber))
                .toArray(Entry[]::new);
        synchronized (core) {
            if (catchingUp.peekFirst() != subscriber) {
                return; // it has closed
            }
            boolean wanted = subscriber.handler != null && subscriber.scope.listening && entries.length > 0;
            KeptQueue queue = wanted ? subscriber.scope.keptQueue() : null;
            catchingUp.removeFirst();
            if (queue != null) {
                for (Entry entry : entries) {
                    append(queue, entry);
                }
                enqueue(queue);
            }
        }
    }

    /** Drops what a scope that is closing has kept. The caller holds the lock. */
    static void drop(KeptQueue queue) {
        while (queue.first != null) {
            removeFirst(queue, queue.first);
        }
    }

    /** The caller holds the lock. */
    void clear() {
        catchingUp.clear();
        due = null;
        anyDue = false;
    }
}
