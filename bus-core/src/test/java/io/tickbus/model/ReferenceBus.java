package io.tickbus.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** The promises of the bus, kept in the plainest way: a log of all that was ever posted, and a queue for each inbox. */
final class ReferenceBus implements Subject {
    final Setup setup;
    final Consumer<Failure> onError;
    /** A post's index here is its sequence. */
    final List<Post> log = new ArrayList<>();

    /** The drains and dispatches under way, of any inbox, open or closed. */
    int openCalls;

    private final List<ReferenceInbox> inboxes = new ArrayList<>();
    private final List<Post> batch = new ArrayList<>();
    private boolean closed;

    ReferenceBus(Setup setup, Consumer<Failure> onError) {
        this.setup = setup;
        this.onError = onError;
    }

    @Override
    public boolean post(Post post, Via via) {
        if (via == Via.POST || via == Via.TRY_POST) {
            return publish(List.of(post), via == Via.TRY_POST);
        }
        require(!closed);
        return (batch.size() < setup.batchSize() || flush(via == Via.TRY_BATCH)) && batch.add(post);
    }

    @Override
    public void postRun(List<Note> notes) {
        notes.forEach(note -> post(new Post(note, Post.Mark.PLAIN), Via.POST));
    }

    @Override
    public boolean flush(boolean polite) {
        boolean flushed = batch.isEmpty() || publish(batch, polite);
        if (flushed) {
            batch.clear();
        }
        return flushed;
    }

    private boolean publish(List<Post> posts, boolean polite) {
        require(!closed);
        inboxes.removeIf(ReferenceInbox::isClosed);
        if (polite && !inboxes.stream().allMatch(inbox -> inbox.hasRoomFor(posts))) {
            return false;
        }
        for (Post post : posts) {
            log.add(post);
            inboxes.forEach(inbox -> inbox.offer(log.size() - 1));
        }
        return true;
    }

    @Override
    public List<Note> retained(int topic) {
        return retainedBefore(log.size(), topic).stream()
                .map(posted -> log.get(posted).note())
                .toList();
    }

    /** Returns the sequences at which they were posted. */
    List<Integer> retainedBefore(int sequence, int topic) {
        List<Integer> values = new ArrayList<>();
        for (int posted = 0; posted < sequence; posted++) {
            Post post = log.get(posted);
            Note note = post.note();
            if (note.topic() != topic || post.mark() == Post.Mark.PLAIN) {
                continue;
            }
            values.removeIf(value -> Objects.equals(log.get(value).note().target(), note.target()));
            if (post.mark() == Post.Mark.RETAIN) {
                values.add(posted);
            } else if (note.target() == null) {
                values.clear();
            }
        }
        return values;
    }

    void caughtUp(ReferenceInbox upstream) {
        inboxes.forEach(inbox -> inbox.caughtUp(upstream));
    }

    /** A worker is an inbox that drains by itself. */
    @Override
    public void letWorkerFinish(Receiver worker) {
        while (worker.drain(Integer.MAX_VALUE) > 0) {}
    }

    @Override
    public boolean hasSubscribers(int topic) {
        return inboxes.stream().anyMatch(inbox -> inbox.hasSubscribers(topic));
    }

    @Override
    public Receiver open(String name, Set<Integer> only, List<Receiver> upstreams) {
        require(!closed);
        ReferenceInbox inbox = new ReferenceInbox(
                this,
                name,
                only,
                upstreams.stream().map(ReferenceInbox.class::cast).toList());
        inboxes.add(inbox);
        return inbox;
    }

    /**
     * Drains the inboxes round and round until none takes anything, which with no workers is when nothing more can
     * happen. No promise says which goes first; traces can only be compared if it is the order given.
     */
    @Override
    public boolean settle(List<Receiver> given, boolean patient) {
        require(openCalls == 0);
        Set<Receiver> haveActed = new HashSet<>();
        int taken;
        do {
            taken = 0;
            for (Receiver inbox : given) {
                int count = ((ReferenceInbox) inbox).drain(Integer.MAX_VALUE, haveActed.contains(inbox));
                if (count > 0 && ((ReferenceInbox) inbox).hasActions()) {
                    haveActed.add(inbox);
                }
                taken += count;
            }
        } while (taken > 0);
        return given.stream().allMatch(inbox -> ((ReferenceInbox) inbox).isQuiet());
    }

    @Override
    public Clock newClock() {
        require(!closed);
        return new ReferenceClock(this);
    }

    @Override
    public void close() {
        closed = true;
        inboxes.forEach(ReferenceInbox::cancelFuturesIfDry);
    }

    boolean isClosed() {
        return closed;
    }

    static void require(boolean state) {
        if (!state) {
            throw new IllegalStateException();
        }
    }
}
