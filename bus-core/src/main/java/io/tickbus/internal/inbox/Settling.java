package io.tickbus.internal.inbox;

import io.tickbus.Inbox;
import io.tickbus.internal.ring.RingChain;
import io.tickbus.internal.spi.Pilot;
import io.tickbus.internal.util.Backoff;
import io.tickbus.internal.util.Checks;

/**
 * Waits for a bus to go quiet. Work comes only from posts and from requests for arrears, and both are counted. So
 * if everyone is found idle, one after another, and the counts are the same afterwards as before, then all were idle at
 * one instant.
 *
 * <p>Nobody has to wait for a nap to end. A worker that ends a batch wakes the settle, and the settle wakes each worker
 * that is behind, since it may have been waiting for that batch. The settle's naps stay short all the same, because a
 * post wakes nobody, and a handler may be waiting for one of the inboxes to be drained.
 */
public final class Settling {
    /** Keeps a rise in one count from hiding a fall in another, as when a worker stops. */
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private Settling() {}

    public static boolean settle(Inboxes all, Inbox[] inboxes, long timeoutNanos) throws InterruptedException {
        for (Inbox inbox : Checks.given(inboxes, "inboxes")) {
            all.coreOf(inbox, "inbox");
        }
        checkOutsideHandlers(all, inboxes);
        Backoff.throwIfInterrupted();
        try {
            return drainUntilQuiet(all, inboxes, timeoutNanos);
        } finally {
            for (int i = 0; i < inboxes.length; i++) {
                if (isFirstOfItsKind(inboxes, i)) {
                    InboxCore.of(inboxes[i]).drain.endFrame();
                }
            }
        }
    }

    private static boolean isFirstOfItsKind(Inbox[] inboxes, int at) {
        for (int i = 0; i < at; i++) {
            if (inboxes[i] == inboxes[at]) {
                return false;
            }
        }
        return true;
    }

    private static void checkOutsideHandlers(Inboxes all, Inbox[] inboxes) {
        InboxCore calling = all.runByCaller();
        if (calling != null) {
            throw new IllegalStateException(
                    "a handler of " + calling + " cannot wait for the bus to settle; call settle from the game loop");
        }
        for (Inbox inbox : inboxes) {
            InboxCore.of(inbox).drain.checkIdle();
        }
    }

    private static boolean drainUntilQuiet(Inboxes all, Inbox[] inboxes, long timeoutNanos)
            throws InterruptedException {
        long start = System.nanoTime();
        long stillSince = start;
        RingChain chain = all.bus().chain();
        long wokenAt = Long.MIN_VALUE;
        while (true) {
            long progress = progress(all, inboxes); // first, so that what happens during this round shows as a change
            int taken = 0;
            for (Inbox inbox : inboxes) {
                long left = Math.max(0, Backoff.left(start, timeoutNanos));
                taken |= InboxCore.of(inbox).drain.drainToSettle(left);
            }
            long claimed = chain.claimed();
            long requests = requests(all, inboxes);
            if (isQuiet(all, inboxes, claimed, taken != 0 || progress != wokenAt)
                    && chain.claimed() == claimed
                    && requests(all, inboxes) == requests) {
                return true;
            }
            wokenAt = progress;
            Backoff.throwIfInterrupted();
            long left = Backoff.left(start, timeoutNanos);
            if (left <= 0 && !anyOwesPass(inboxes)) {
                return false;
            }
            if (taken != 0) {
                stillSince = System.nanoTime();
            } else {
                pause(all, inboxes, stillSince, progress);
            }
        }
    }

    /** Naps only if nothing has happened since {@code progress} was read. */
    private static void pause(Inboxes all, Inbox[] inboxes, long stillSince, long progress) {
        if (!Backoff.isLong(stillSince)) {
            Backoff.spinOrYield(System.nanoTime() - stillSince); // with no mark, which would cost the workers
            return;
        }
        FlushMarks.Mark mark = all.settles.add(0, 0);
        try {
            if (progress(all, inboxes) == progress) {
                Backoff.pause(stillSince, Backoff.FOREVER, mark.nap);
            } else {
                Thread.yield();
            }
        } finally {
            all.settles.remove(mark);
        }
    }

    /** Returns a number that changes with each post, each request and each batch of a worker. */
    private static long progress(Inboxes all, Inbox[] inboxes) {
        long progress = all.bus().chain().claimed() * MIX + requests(all, inboxes);
        for (ThreadWorker worker : all.running()) {
            progress = progress * MIX + worker.progress();
        }
        return progress;
    }

    private static boolean anyOwesPass(Inbox[] inboxes) {
        for (Inbox inbox : inboxes) {
            Pilot pilot = InboxCore.of(inbox).tapping.pilot();
            if (pilot != null && pilot.owesPass()) {
                return true;
            }
        }
        return false;
    }

    private static boolean isQuiet(Inboxes all, Inbox[] inboxes, long claimed, boolean wakes) {
        boolean quiet = true;
        for (ThreadWorker worker : all.running()) {
            if (!worker.isSettledAt(claimed)) {
                quiet = false;
                if (wakes) {
                    worker.wake();
                }
            }
        }
        for (Inbox inbox : inboxes) {
            InboxCore core = InboxCore.of(inbox);
            quiet &= core.tapping.isSettled(core.isClosed() || core.isCaughtUpTo(claimed));
        }
        return quiet;
    }

    private static long requests(Inboxes all, Inbox[] inboxes) {
        long requests = 0;
        for (ThreadWorker worker : all.running()) {
            requests += worker.core.source.requests.made() + 1; // so that a worker which comes or goes shows too
        }
        for (Inbox inbox : inboxes) {
            requests += InboxCore.of(inbox).source.requests.made();
        }
        return requests;
    }
}
