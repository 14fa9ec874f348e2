package io.tickbus.model;

import static io.tickbus.model.ReferenceBus.require;

import io.tickbus.model.ReferenceScope.Entry;
import io.tickbus.model.ReferenceScope.Role;
import io.tickbus.model.Subject.Failure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An inbox as a queue of sequences, a list of subscriptions in calling order, and a list of what they are owed. */
final class ReferenceInbox implements Subject.Receiver {
    private static final int NONE = Integer.MAX_VALUE;

    final ReferenceBus bus;

    private final String name;
    private final Set<Integer> only;
    private final List<ReferenceInbox> upstreams;
    private final ReferenceScope root = new ReferenceScope(this, null, 0, 0);
    private final Queue<Integer> backlog = new ArrayDeque<>();
    /** In the order subscribed. */
    final List<Entry> entries = new ArrayList<>();

    final Comparator<Entry> callingOrder = Comparator.comparing((Entry each) -> each.role() == Role.UNHEARD)
            .thenComparing(each -> each.scope().priority, Comparator.reverseOrder())
            .thenComparingInt(each -> each.scope().serial);
    final ReferenceArrears arrears = new ReferenceArrears(this);
    /** The futures of {@code next} that are pending, by their own scopes. */
    final Map<ReferenceScope, CompletableFuture<?>> futures = new LinkedHashMap<>();

    /** The sequence after the last that it took. */
    int position;

    /** For a new subscription that has been found to wait, the upstream inboxes that have yet to catch up themselves. */
    private final Map<Entry, List<ReferenceInbox>> awaited = new HashMap<>();

    private int beingHandled = NONE;
    private int openCalls;
    /** Counts its scopes. */
    int scopes;

    private int calls;
    private boolean paying;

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

    /** Returns the sequences of the values that a subscription catches up on, if it starts before a sequence. */
    List<Integer> retainedFor(Entry entry, int sequence) {
        return bus.retainedBefore(Math.max(sequence, entry.scope().start), entry.topic()).stream()
                .filter(posted -> entry.wants(bus.log.get(posted)))
                .toList();
    }

    /** A value waits until every upstream inbox has finished with it, and with whatever that had to catch up on. */
    boolean isHeldBack(Entry entry, int sequence) {
        List<Integer> values = retainedFor(entry, sequence);
        if (values.isEmpty()) {
            return false;
        }
        List<ReferenceInbox> above = allAbove();
        awaited.computeIfAbsent(entry, first -> new ArrayList<>(above))
                .removeIf(upstream -> !above.contains(upstream) || !(upstream.paying || upstream.arrears.anyDue()));
        return !awaited.get(entry).isEmpty()
                || above.stream().anyMatch(upstream -> upstream.firstUnfinished() <= values.get(values.size() - 1));
    }

    private List<ReferenceInbox> allAbove() {
        return upstreams.stream()
                .filter(upstream -> !upstream.isClosed())
                .flatMap(upstream -> Stream.concat(Stream.of(upstream), upstream.allAbove().stream()))
                .toList();
    }

    void caughtUp(ReferenceInbox upstream) {
        awaited.values().forEach(list -> list.removeIf(each -> each == upstream));
    }

    boolean isQuiet() {
        return isClosed() || (backlog.isEmpty() && !arrears.anyDue());
    }

    /** Once the bus is closed and all is delivered, only a resume can still complete a future. */
    void cancelFuturesIfDry() {
        if (bus.isClosed() && openCalls == 0 && isQuiet()) {
            new LinkedHashMap<>(futures).forEach((scope, future) -> {
                if (!(scope.isPaused() && arrears.keepsAny())) {
                    future.cancel(false);
                }
            });
        }
    }

    boolean hasSubscribers(int topic) {
        return entries.stream()
                .anyMatch(entry -> !entry.scope().isClosed()
                        && entry.role() == Role.HANDLER
                        && Objects.equals(entry.topic(), topic));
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
            ReferenceArrears.Item due = arrears.next();
            if (due != null) {
                note = due.post.heard();
                paying = true;
                arrears.pay(due, entry -> call(entry, due.post.heard(), causes));
                paying = false;
            }
            if (!arrears.anyDue()) {
                bus.caughtUp(this);
            }
            if (due != null) {
                continue;
            }
            if (arrears.anyDue() || allowance-- <= 0 || !isReady()) {
                break;
            }
            note = take(causes);
        }
        Note failed = causes.isEmpty() ? null : note;
        if (taken > 0 && (!actsOnlyIfHeard || calls > callsBefore)) {
            runActions(causes);
        }
        try {
            leave(failed, causes);
        } finally {
            cancelFuturesIfDry();
        }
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
        deliver(post, arrears.take(post, sequence), causes);
        beingHandled = NONE;
        return post.heard();
    }

    @Override
    public boolean dispatch(Note note) {
        require(!bus.isClosed());
        if (!takes(note.topic())) {
            return false;
        }
        enter();
        List<String> causes = new ArrayList<>();
        boolean consumed = deliver(new Post(note, Post.Mark.PLAIN), null, causes);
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

    private List<Entry> inCallingOrder() {
        return entries.stream().sorted(callingOrder).toList();
    }

    /** Returns whether the message was consumed. A dispatch has no item, since it is never kept. */
    private boolean deliver(Post post, ReferenceArrears.@Nullable Item item, List<String> causes) {
        boolean heard = false;
        boolean consumed = false;
        boolean consumedAsUnheard = false;
        for (Entry entry : inCallingOrder()) {
            ReferenceScope scope = entry.scope();
            if (!entry.wants(post)
                    || !scope.hears()
                    || (entry.role() == Role.UNHEARD ? heard || consumedAsUnheard : consumed)
                    || (item == null ? scope.isPaused() : item.sequence < scope.start)) {
                continue;
            }
            heard |= entry.isParticular();
            // A scope that was resumed during this message lets the older ones go first.
            if (item != null && (scope.isPaused() || (scope.isBehind() && arrears.anyKeptIsDue()))) {
                arrears.owe(item, entry);
                continue;
            }
            boolean consumes = call(entry, post.heard(), causes);
            consumed |= consumes;
            consumedAsUnheard |= consumes && entry.role() == Role.UNHEARD;
            if (item != null) {
                item.heard |= entry.isParticular();
                item.consumers.addAll(consumes ? List.of(entry) : List.of());
            }
        }
        return consumed;
    }

    private void runActions(List<String> causes) {
        for (Entry entry : inCallingOrder()) {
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
