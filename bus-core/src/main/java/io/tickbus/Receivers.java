package io.tickbus;

import io.tickbus.internal.ring.RingChain;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The open inboxes and workers of one bus. Its lock is taken after a receiver's, never before. */
final class Receivers {
    private static final int MAX = 1024;
    private static final int MAX_NAMED = 8;

    private final RingChain chain;
    private final @Nullable Consumer<HandlerException> onError;
    private final @Nullable TopicCounters profile;
    private final @Nullable ThreadFactory threadFactory;
    private final long closeNanos;
    private final Map<String, Receiver> open = new LinkedHashMap<>();
    /** A worker's thread keeps it here, closed or not, for as long as there is something to wait for. */
    private final Set<ThreadWorker> workers = Collections.newSetFromMap(new WeakHashMap<>());

    Receivers(
            RingChain chain,
            @Nullable Consumer<HandlerException> onError,
            @Nullable TopicCounters profile,
            @Nullable ThreadFactory threadFactory,
            long closeNanos) {
        this.chain = chain;
        this.onError = onError;
        this.profile = profile;
        this.threadFactory = threadFactory;
        this.closeNanos = closeNanos;
    }

    synchronized Receiver open(String name) {
        Checks.name(name, "inbox name");
        if (chain.isClosed()) {
            throw new BusClosedException();
        }
        if (open.containsKey(name)) {
            throw new IllegalArgumentException("an inbox or worker named " + Text.quote(name)
                    + " is already open; close it first, or choose another name");
        }
        if (open.size() == MAX) {
            throw new IllegalStateException("inbox " + Text.quote(name) + " is past the limit of " + MAX
                    + " open inboxes and workers; close some, or share one through scopes");
        }
        Receiver receiver =
                new Receiver(name, chain, onError, profile == null ? null : new TopicCounters(profile), this::remove);
        open.put(name, receiver);
        return receiver;
    }

    synchronized Worker start(String name, Idle idle) {
        Checks.given(idle, "idle");
        Receiver receiver = open(name);
        try {
            ThreadWorker worker = new ThreadWorker(receiver, chain, idle, closeNanos, threadFactory);
            worker.start();
            workers.add(worker);
            return worker;
        } catch (Throwable noThread) {
            receiver.close();
            throw noThread;
        }
    }

    private synchronized void remove(Receiver receiver) {
        open.remove(receiver.name(), receiver);
    }

    synchronized List<Receiver> all() {
        return List.copyOf(open.values());
    }

    /** Waits for the workers of a chain that has been closed. */
    void awaitWorkers() {
        long start = System.nanoTime();
        List<ThreadWorker> stopping;
        synchronized (this) {
            stopping = List.copyOf(workers);
        }
        // Two workers that both closed the bus would otherwise wait for each other.
        if (stopping.stream().anyMatch(ThreadWorker::isCurrentThread)) {
            return;
        }
        List<ThreadWorker> busy =
                stopping.stream().filter(worker -> !worker.awaitStop(start)).toList();
        if (!busy.isEmpty()) {
            String names = busy.stream()
                    .map(Object::toString)
                    .sorted()
                    .limit(MAX_NAMED)
                    .collect(Collectors.joining(", "));
            throw ThreadWorker.stillBusy(busy.size() > MAX_NAMED ? names + " and others" : names, closeNanos);
        }
    }
}
