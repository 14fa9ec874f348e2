package io.tickbus.model;

import static io.tickbus.model.ReferenceBus.require;

import io.tickbus.model.ReferenceScope.Entry;
import io.tickbus.model.ReferenceScope.Role;
import io.tickbus.model.Subject.Failure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An inbox as a queue of sequences, a list of subscriptions in calling order, and a list of what they are owed. */
final class ReferenceInbox implements Subject.Receiver {
    private static final int NONE = Integer.MAX_VALUE;

    /** A kept message or a retained value, and who has yet to get it. */
    private record Owed(Note note, List<Entry> entries) {
        boolean isDue() {
            return entries.stream().anyMatch(entry -> !entry.scope().isPaused());
        }
    }

    final ReferenceBus bus;

    private final String name;
    private final Set<Integer> only;
    private final List<ReferenceInbox> upstreams;
    private final ReferenceScope root = new ReferenceScope(this, null, 0, 0);
    private final Queue<Integer> backlog = new ArrayDeque<>();
    private final List<Entry> entries = new ArrayList<>();
    private final List<Owed> owed = new ArrayList<>();
    private final Queue<Entry> newcomers = new ArrayDeque<>();
    /** The sequence after the last that it took. */
    private int position;

    private int beingHandled = NONE;
    private int openCalls;
    private int calls;

    ReferenceInbox(ReferenceBus bus, String name, Set<Integer> only, List<ReferenceInbox> upstreams) {
        this.bus = bus;
        this.name = name;
        this.only = only;
        this.upstreams = upstreams;
        position = bus.log.size();
    }

    boolean takes(int topic) {
        return only.isEmpty() || only.contains(topic);
    }

    boolean hasRoomFor(List<Post> posts) {
        long wanted = posts.stream().filter(post -> takes(post.note().topic())).count();
        return wanted == 0 || backlog.size() + wanted <= bus.setup.capacity();
    }

    void offer(int sequence) {
        if (takes(bus.log.get(sequence).note().topic())) {
            backlog.add(sequence);
        }
    }

    void add(Entry entry) {
        entries.add(entry);
        entries.sort(Comparator.comparing((Entry each) -> each.role() == Role.UNHEARD)
                .thenComparing(each -> each.scope().priority, Comparator.reverseOrder()));
    }

    void catchUp(Entry entry) {
        newcomers.add(entry);
    }

    private void oweRetained(Entry entry) {
        for (Note value : bus.retainedBefore(Math.max(position, entry.scope().start), entry.topic())) {
            if (entry.wants(value) && entry.scope().hears()) {
                owed.add(new Owed(value, new ArrayList<>(List.of(entry))));
            }
        }
    }

    boolean hasSubscribers(int topic) {
        return entries.stream()
                .anyMatch(entry -> !entry.scope().isClosed() && entry.topic() != null && entry.topic() == topic);
    }

    boolean hasActions() {
        return entries.stream()
                .anyMatch(entry -> entry.role() == Role.ACTION && entry.scope().hears());
    }

    boolean isClosed() {
        return root.isClosed();
    }

    void checkIdle() {
        require(openCalls == 0);
    }

    @Override
    public Subject.Group root() {
        return root;
    }

    @Override
    public long backlog() {
        return isClosed() ? 0 : backlog.size();
    }

    @Override
    public int drain(int limit) {
        return drain(limit, false);
    }

    /** If {@code actsOnlyIfHeard}, the actions run only after a drain that called a handler. */
    int drain(int limit, boolean actsOnlyIfHeard) {
        checkIdle();
        enter();
        int callsBefore = calls;
        int allowance = backlog.size() + bus.setup.capacity();
        int taken = 0;
        Note note = null;
        List<String> causes = new ArrayList<>();
        for (; taken < limit && causes.isEmpty() && !isClosed(); taken++) {
            Owed due = firstDue();
            if (due != null) {
                note = due.note();
                pay(due, causes);
            } else if (allowance-- > 0 && isReady()) {
                note = take(causes);
            } else {
                break;
            }
        }
        Note failed = causes.isEmpty() ? null : note;
        if (taken > 0 && (!actsOnlyIfHeard || calls > callsBefore)) {
            runActions(causes);
        }
        leave(failed, causes);
        return taken;
    }

    private boolean isReady() {
        return !backlog.isEmpty() && upstreams.stream().allMatch(up -> backlog.element() < up.firstUnfinished());
    }

    private int firstUnfinished() {
        return isClosed() ? NONE : Math.min(beingHandled, backlog.isEmpty() ? NONE : backlog.element());
    }

    private Note take(List<String> causes) {
        int sequence = backlog.remove();
        Post post = bus.log.get(sequence);
        position = sequence + 1;
        beingHandled = sequence;
        if (post.mark() != Post.Mark.FORGET) {
            deliver(post.note(), sequence, causes);
        }
        beingHandled = NONE;
        return post.note();
    }

    @Override
    public boolean dispatch(Note note) {
        require(!bus.isClosed());
        if (!takes(note.topic())) {
            return false;
        }
        enter();
        List<String> causes = new ArrayList<>();
        boolean consumed = deliver(note, NONE, causes);
        leave(note, causes);
        return consumed;
    }

    private void enter() {
        openCalls++;
        bus.openCalls++;
    }

    private void leave(@Nullable Note note, List<String> causes) {
        bus.openCalls--;
        openCalls--;
        if (!causes.isEmpty()) {
            throw new Failure(name, note, causes);
        }
    }

    /** Returns whether the message was consumed. A dispatch has no sequence. */
    private boolean deliver(Note note, int sequence, List<String> causes) {
        Owed kept = new Owed(note, new ArrayList<>());
        boolean heard = false;
        boolean consumed = false;
        boolean consumedAsUnheard = false;
        for (Entry entry : List.copyOf(entries)) {
            ReferenceScope scope = entry.scope();
            if (!entry.wants(note)
                    || !scope.hears()
                    || sequence < scope.start
                    || (entry.role() == Role.UNHEARD ? heard || consumedAsUnheard : consumed)
                    || (sequence == NONE && scope.isPaused())) {
                continue;
            }
            heard |= entry.topic() != null || entry.target() != null;
            if (scope.isPaused() || (sequence != NONE && isBehind(entry))) {
                if (kept.entries().isEmpty()) {
                    owed.add(kept);
                }
                kept.entries().add(entry);
            } else if (call(entry, note, causes)) {
                consumed = true;
                consumedAsUnheard = entry.role() == Role.UNHEARD;
            }
        }
        return consumed;
    }

    /** Tells whether a scope that was resumed during this message must let older ones go first. */
    private boolean isBehind(Entry entry) {
        return entry.scope().wasResumedDuring(beingHandled)
                && (!newcomers.isEmpty() || owed.stream().anyMatch(Owed::isDue));
    }

    int beingHandled() {
        return beingHandled;
    }

    /** Kept messages come first, and then each new subscription's retained values. */
    private @Nullable Owed firstDue() {
        for (Iterator<Owed> all = owed.iterator(); all.hasNext(); ) {
            Owed each = all.next();
            each.entries()
                    .removeIf(
                            entry -> !entry.scope().isPaused() && !entry.scope().hears());
            if (each.isDue()) {
                return each;
            } else if (each.entries().isEmpty()) {
                all.remove();
            }
        }
        if (newcomers.isEmpty()) {
            return null;
        }
        oweRetained(newcomers.remove());
        return firstDue();
    }

    private void pay(Owed due, List<String> causes) {
        List<Entry> waiting = due.entries();
        for (int i = 0; i < waiting.size(); ) {
            if (waiting.get(i).scope().isPaused()) {
                i++;
                continue;
            }
            Entry entry = waiting.remove(i);
            if (entry.scope().hears() && call(entry, due.note(), causes)) {
                waiting.clear();
            }
        }
    }

    private void runActions(List<String> causes) {
        for (Entry entry : List.copyOf(entries)) {
            if (entry.role() == Role.ACTION
                    && entry.scope().hears()
                    && !entry.scope().isPaused()) {
                call(entry, null, causes);
            }
        }
    }

    /** Returns whether the handler consumed the message. */
    private boolean call(Entry entry, @Nullable Note note, List<String> causes) {
        calls++;
        try {
            return entry.listener().hear(note);
        } catch (RuntimeException e) {
            if (bus.setup.onError()) {
                bus.onError.accept(new Failure(name, note, List.of(e.getMessage())));
            } else {
                causes.add(e.getMessage());
            }
            return false;
        }
    }
}
