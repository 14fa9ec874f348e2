package io.tickbus.internal.inbox;

import io.tickbus.BusStats;
import io.tickbus.Idle;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Worker;
import io.tickbus.internal.monitor.TopicCounters;
import io.tickbus.internal.schema.Schema;
import io.tickbus.internal.scope.BusContext;
import io.tickbus.internal.scope.Closing;
import io.tickbus.internal.scope.Explanation;
import io.tickbus.internal.scope.ScopeNode;
import io.tickbus.internal.source.Brake;
import io.tickbus.internal.source.Source;
import io.tickbus.internal.source.after.Upstreams;
import io.tickbus.internal.util.Checks;
import io.tickbus.internal.util.Copies;
import io.tickbus.internal.util.Text;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The open inboxes and workers of one bus. Its lock is taken after an inbox's, never before. */
public final class Inboxes {
    private static final int MAX = 1024;
    private static final int MAX_NAMED = 8;

    /** The constructor of an inbox's row in the statistics. */
    public interface RowMaker {
        BusStats.InboxStats make(
                String name, long backlog, long peakBacklog, long taken, long errors, List<BusStats.TopicStats> topics);
    }

    final Echoes echoes;
    /** The threads that nap in a settle. Any worker that ends a batch, or stops, wakes them all. */
    final FlushMarks settles = new FlushMarks();

    private final BusContext bus;
    private volatile InboxCore[] open = {};
    /** Those that closed while a thread was running their handlers, as it may still be. Replaced whole. */
    private volatile List<WeakReference<InboxCore>> closedInUse = List.of();
    /** Those whose loop has not ended, closed or not. */
    private volatile ThreadWorker[] running = {};
    /** A thread lives a moment longer than its loop, and a close waits for that too. */
    private final Set<ThreadWorker> started = Collections.newSetFromMap(new WeakHashMap<>());

    public Inboxes(BusContext bus) {
        this.bus = bus;
        echoes = new Echoes(bus.chain());
    }

    /** Returns what lies behind an inbox or a worker that a user gave, which must be of this bus. */
    public InboxCore coreOf(Scope scope, String what) {
        InboxCore core = InboxCore.of(Checks.given(scope, what));
        core.checkIsOf(bus.chain());
        return core;
    }

    public Inbox openInbox(String name, List<Schema<?>> only, List<InboxCore> upstreams) {
        return open(name, false, only, upstreams, LoopInbox::new);
    }

    public Worker startWorker(String name, List<Schema<?>> only, List<InboxCore> upstreams, Idle idle) {
        Checks.given(idle, "idle");
        ThreadWorker worker = open(name, true, only, upstreams, core -> new ThreadWorker(core, idle));
        try {
            worker.start();
            return worker;
        } catch (Throwable noThread) {
            Closing.endSubscriptions(worker);
            throw noThread;
        }
    }

    private <S extends ScopeNode> S open(
            String name,
            boolean worker,
            List<Schema<?>> only,
            List<InboxCore> upstreams,
            Function<InboxCore, S> maker) {
        checkRoomFor(Checks.name(name, "inbox name"));
        Brake brake =
                Upstreams.of(upstreams.stream().map(upstream -> upstream.source).collect(Collectors.toList()));
        Source source = only.isEmpty()
                ? new Source(name, bus.chain(), brake)
                : bus.sidings().newSource(name, only, brake);
        InboxCore core = new InboxCore(name, worker, this, bus, source);
        try {
            synchronized (this) {
                checkRoomFor(name);
                core.source.attach();
                S root = maker.apply(core);
                open = Copies.with(open, core);
                return root;
            }
        } catch (Throwable refused) {
            core.source.detach();
            throw refused;
        }
    }

    private void checkRoomFor(String name) {
        if (bus.chain().isClosed()) {
            throw bus.closedException().get();
        }
        InboxCore[] all = open;
        for (InboxCore core : all) {
            if (core.name.equals(name)) {
                throw new IllegalArgumentException("an inbox or worker named " + Text.quote(name)
                        + " is already open; close it first, or choose another name");
            }
        }
        if (all.length == MAX) {
            throw new IllegalStateException("inbox " + Text.quote(name) + " is past the limit of " + MAX
                    + " open inboxes and workers; close some, or share one through scopes");
        }
    }

    synchronized void remove(InboxCore core) {
        if (core.lock.isHeld() || !closedInUse.isEmpty()) {
            closedInUse = stillInUse(core);
        }
        open = Copies.without(open, core);
    }

    private List<WeakReference<InboxCore>> stillInUse(InboxCore closing) {
        List<WeakReference<InboxCore>> all = new ArrayList<>(closedInUse);
        all.add(new WeakReference<>(closing));
        all.removeIf(reference -> {
            InboxCore core = reference.get();
            return core == null || !core.lock.isHeld();
        });
        return all;
    }

    /** Returns an inbox or worker, open or closed, whose handlers the calling thread is running. */
    @Nullable
    InboxCore runByCaller() {
        for (InboxCore core : open) {
            if (core.lock.isHeldBy(Thread.currentThread())) {
                return core;
            }
        }
        List<WeakReference<InboxCore>> closed = closedInUse; // after `open`, which a closing inbox leaves last
        for (int i = 0; i < closed.size(); i++) {
            InboxCore core = closed.get(i).get();
            if (core != null && core.lock.isHeldBy(Thread.currentThread())) {
                return core;
            }
        }
        for (ThreadWorker worker : running) {
            if (worker.isCurrentThread()) {
                return worker.core;
            }
        }
        return null;
    }

    synchronized void started(ThreadWorker worker) {
        started.add(worker);
        running = Copies.with(running, worker);
    }

    synchronized void stopped(ThreadWorker worker) {
        running = Copies.without(running, worker);
    }

    InboxCore[] open() {
        return open;
    }

    ThreadWorker[] running() {
        return running;
    }

    BusContext bus() {
        return bus;
    }

    public String explain(Schema<?> topic) {
        return Explanation.of(topic, open);
    }

    public boolean hasSubscribers(int topicIndex) {
        for (InboxCore core : open) {
            if (core.hasSubscribers(topicIndex)) {
                return true;
            }
        }
        return false;
    }

    public List<BusStats.InboxStats> stats(RowMaker rows, TopicCounters.RowMaker topicRows) {
        List<BusStats.InboxStats> stats = new ArrayList<>();
        for (InboxCore core : open) {
            long backlog = core.source.backlog();
            stats.add(rows.make(
                    core.name,
                    backlog,
                    Math.max(backlog, core.drain.peakBacklog()),
                    core.source.taken(),
                    core.failures.count(),
                    core.profile == null ? List.of() : core.profile.snapshot(topicRows)));
        }
        return List.copyOf(stats);
    }

    /** Follows the closing of the chain: cancels what waits in vain, and waits for the workers. */
    public void afterClose() {
        for (InboxCore core : open) {
            core.cancelNextIfDry();
        }
        awaitWorkers();
    }

    private void awaitWorkers() {
        long start = System.nanoTime();
        List<ThreadWorker> stopping;
        synchronized (this) {
            stopping = new ArrayList<>(started);
        }
        // Two workers that both closed the bus would otherwise wait for each other.
        if (stopping.stream().anyMatch(ThreadWorker::isCurrentThread)) {
            return;
        }
        List<String> busy = new ArrayList<>();
        for (ThreadWorker worker : stopping) {
            if (!worker.followsCaller() && !worker.awaitStop(start)) {
                busy.add(worker.describeBusy());
            }
        }
        if (!busy.isEmpty()) {
            Collections.sort(busy);
            String names = String.join(", ", busy.subList(0, Math.min(busy.size(), MAX_NAMED)));
            throw ThreadWorker.stillBusy(busy.size() > MAX_NAMED ? names + " and others" : names, bus.closeNanos());
        }
    }
}
