package io.tickbus.model;

import io.tickbus.model.ReferenceScope.Entry;
import io.tickbus.model.ReferenceScope.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What an inbox's subscriptions have yet to get, by the user's rule: a paused scope gets the same calls, later. So this
 * remembers every message from the first that somebody waits for, and a handler that runs late acts at its own message's place.
 */
final class ReferenceArrears {
    /** A message that was taken, a retained value, or a new subscription's turn to be given those. */
    static final class Item {
        final @Nullable Post post;
        /** How many messages the inbox had taken by then. */
        final int place;
        /** The sequence of the last of those. */
        final int sequence;

        final boolean taken;
        final List<Entry> waiting = new ArrayList<>();
        /** The subscriptions that there were when it was taken. */
        List<Entry> present = List.of();

        boolean heard;
        boolean keptAsHeard;
        final List<Entry> consumers = new ArrayList<>();

        Item(@Nullable Post post, int place, int sequence, boolean taken) {
            this.post = post;
            this.place = place;
            this.sequence = sequence;
            this.taken = taken;
        }
    }

    private final ReferenceInbox inbox;
    private final List<Item> items = new ArrayList<>();
    /** Those that subscribed to retained values with no late handler's place to go by. */
    private final List<Entry> newcomers = new ArrayList<>();

    private int place;
    /** What a late handler is running for, and whose handler that is. */
    private @Nullable Item paying;

    private @Nullable Entry payee;

    ReferenceArrears(ReferenceInbox inbox) {
        this.inbox = inbox;
    }

    int place() {
        return place;
    }

    Item take(Post post, int sequence) {
        while (!items.isEmpty() && items.get(0).waiting.isEmpty()) {
            items.remove(0); // no handler can run late for it, or for anything before it
        }
        Item item = new Item(post, ++place, sequence, true);
        item.present = List.copyOf(inbox.entries);
        items.add(item);
        return item;
    }

    void owe(Item item, Entry entry) {
        if (!item.waiting.contains(entry)) {
            item.waiting.add(entry);
            item.waiting.sort(inbox.callingOrder);
            item.keptAsHeard |= entry.isParticular();
        }
    }

    /** Tells whether a scope that is not paused has yet to get a message that was kept. */
    boolean anyKeptIsDue() {
        return items.stream().flatMap(item -> item.waiting.stream()).anyMatch(ReferenceArrears::isRunning);
    }

    boolean anyDue() {
        return anyKeptIsDue()
                || items.stream().anyMatch(item -> item.post == null && !item.waiting.isEmpty())
                || newcomers.stream().anyMatch(entry -> !entry.scope().isClosed());
    }

    boolean keepsAny() {
        return anyDue()
                || items.stream()
                        .flatMap(item -> item.waiting.stream())
                        .anyMatch(entry -> !entry.scope().isClosed());
    }

    private static boolean isRunning(Entry entry) {
        return !entry.scope().isPaused() && !entry.scope().isClosed();
    }

    /** Returns the item at whose place a scope is being changed, or null if the change takes effect as of now. */
    @Nullable
    Item placeOfChange(Entry entry) {
        return entry.scope().isBehind() ? paying : null;
    }

    void subscribed(Entry entry, boolean catchesUp) {
        Item at = placeOfChange(entry);
        if (at == null || at.place == place) {
            if (catchesUp) {
                newcomers.add(entry);
                newcomers.sort(inbox.callingOrder);
            }
            return;
        }
        if (catchesUp) {
            Item turn = new Item(null, at.place, at.sequence, false);
            turn.waiting.add(entry);
            int index = 0;
            while (index < items.size() && comesBefore(items.get(index), turn)) {
                index++;
            }
            items.add(index, turn);
        }
        oweAfter(at.place, entry, item -> true);
    }

    private boolean comesBefore(Item item, Item turn) {
        if (item.place != turn.place || item.post != null || item.waiting.isEmpty()) {
            return item.place <= turn.place;
        }
        return inbox.callingOrder.compare(item.waiting.get(0), turn.waiting.get(0)) < 0;
    }

    void enabled(Entry entry) {
        Item at = placeOfChange(entry);
        if (at != null) {
            boolean stillToCome = at.taken && inbox.callingOrder.compare(payee, entry) < 0;
            oweAfter(stillToCome ? at.place - 1 : at.place, entry, item -> item.present.contains(entry));
        }
    }

    private void oweAfter(int after, Entry entry, Predicate<Item> condition) {
        for (Item item : items) {
            if (item.taken
                    && item.place > Math.max(after, entry.owner().servedTo)
                    && item.sequence >= entry.scope().start
                    && entry.wants(item.post)
                    && condition.test(item)) {
                owe(item, entry);
            }
        }
    }

    /** What a subscription kept counts as heard, unless a late handler closes it before that message's turn. */
    void closed(Entry entry) {
        Item at = placeOfChange(entry);
        for (Item item : items) {
            if (item.waiting.remove(entry) && entry.isParticular()) {
                item.heard |= at == null || item.place < at.place;
            }
        }
    }

    /** Returns the first item that somebody is to get now, after dropping those before it that nobody is. */
    @Nullable
    Item firstDue(int lastPlace) {
        for (int i = 0; i < items.size() && items.get(i).place <= lastPlace; i++) {
            Item item = items.get(i);
            if (item.post == null ? !item.waiting.isEmpty() : nextToCall(item) != null) {
                return item;
            }
        }
        return null;
    }

    private @Nullable Entry nextToCall(Item item) {
        for (Entry entry : List.copyOf(item.waiting)) {
            if (entry.scope().isPaused()) {
                continue;
            }
            if (!isStopped(item, entry) && entry.scope().hears()) {
                return entry;
            }
            item.heard |= entry.isParticular() && !isStopped(item, entry) && item.place <= entry.owner().silencedAt;
            item.waiting.remove(entry);
        }
        return null;
    }

    private boolean isStopped(Item item, Entry entry) {
        boolean unheard = entry.role() == Role.UNHEARD;
        return (unheard && (item.heard || item.waiting.stream().anyMatch(Entry::isParticular)))
                || item.consumers.stream()
                        .anyMatch(consumer -> (consumer.role() == Role.UNHEARD) == unheard
                                && inbox.callingOrder.compare(consumer, entry) < 0);
    }

    /** Returns the next message or value to deliver. It is null if there is none, or if it waits for an upstream inbox. */
    @Nullable
    Item next() {
        while (true) {
            Item item = firstDue(Integer.MAX_VALUE);
            if (item != null && item.post != null) {
                reopenForUnheard(item);
                return item;
            } else if (item != null) {
                Entry entry = item.waiting.get(0);
                if (entry.scope().start > item.sequence + 1 && inbox.isHeldBack(entry, item.sequence + 1)) {
                    return null;
                }
                List<Item> values = valuesFor(item.waiting.remove(0), item.place, item.sequence);
                items.addAll(items.indexOf(item), values);
            } else if (newcomers.isEmpty()) {
                return null;
            } else if (newcomers.get(0).scope().isClosed() || !inbox.isHeldBack(newcomers.get(0), inbox.position)) {
                items.addAll(valuesFor(newcomers.remove(0), place, inbox.position - 1));
            } else {
                return null;
            }
        }
    }

    /** A kept message that those who kept it never get is one that nobody heard. */
    private void reopenForUnheard(Item at) {
        for (Entry entry : inbox.entries) {
            if (entry.role() == Role.UNHEARD
                    && entry.scope().hears()
                    && entry.scope().isBehind()) {
                oweAfter(
                        at.taken ? at.place - 1 : at.place,
                        entry,
                        item -> item.keptAsHeard && item.present.contains(entry));
            }
        }
    }

    private List<Item> valuesFor(Entry entry, int after, int sequence) {
        List<Item> values = new ArrayList<>();
        for (int posted : inbox.retainedFor(entry, sequence + 1)) {
            Item value = new Item(inbox.bus.log.get(posted), after, sequence, false);
            value.waiting.add(entry);
            values.add(value);
        }
        return entry.scope().hears() ? values : List.of();
    }

    /** Calls those who are to get an item, for as long as nothing older falls due. {@code call} tells of a consumer. */
    void pay(Item item, Predicate<Entry> call) {
        paying = item;
        while (firstDue(item.place) == item) {
            Entry entry = nextToCall(item);
            item.waiting.remove(entry);
            item.heard |= entry.isParticular();
            if (item.taken) {
                entry.owner().servedTo = Math.max(entry.owner().servedTo, item.place);
            }
            payee = entry;
            if (call.test(entry)) {
                item.consumers.add(entry);
            }
            if (!item.taken) {
                break;
            }
        }
        paying = null;
    }
}
