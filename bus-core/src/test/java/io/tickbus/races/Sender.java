package io.tickbus.races;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.BusFullException;
import io.tickbus.Draft;
import io.tickbus.Publisher;
import io.tickbus.TopicBatch;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Posts one numbered stream, in every way there is. A message that is refused is posted again. */
final class Sender {
    private static final int LONGEST_SPELL = 2048;
    private static final int BATCH_SIZE = 61;
    private static final long NAP_NANOS = TimeUnit.MICROSECONDS.toNanos(200);

    private final Bus bus;
    private final int id;
    private final Ledger ledger;
    private final Batch batch;
    private final TopicBatch<Numbered> run;
    private final SplittableRandom random;
    private long next;

    Sender(Bus bus, int id, Ledger ledger) {
        this.ledger = ledger;
        this.bus = bus;
        this.id = id;
        batch = bus.newBatch(BATCH_SIZE);
        run = bus.newBatch(Numbered.TOPIC, BATCH_SIZE);
        random = new SplittableRandom(id);
    }

    /** Posts until the bus is full or has been sent every number below {@code end}, and tells whether it has. */
    boolean burst(long end) {
        try {
            for (; next < end; next++) {
                begin(bus).post();
            }
            return true;
        } catch (BusFullException refused) {
            return false;
        }
    }

    /** Posts every number below {@code end}. */
    void send(long end) throws InterruptedException {
        while (next < end) {
            long spellEnd = Math.min(end, next + 1 + random.nextInt(LONGEST_SPELL));
            boolean accepted = switch (random.nextInt(6)) {
                case 0 -> tryEach(spellEnd);
                case 1 -> waitForEach(spellEnd);
                case 2 -> inBatches(spellEnd);
                case 3 -> ledger.retains(id) ? burst(spellEnd) : inRuns(spellEnd);
                default -> burst(spellEnd);
            };
            ledger.posted(id, next - 1);
            if (!accepted) {
                nap();
            }
        }
    }

    private Draft<Numbered> begin(Publisher publisher) {
        Draft<Numbered> draft = Numbered.begin(publisher, id, next);
        return ledger.retains(id) ? draft.retain() : draft;
    }

    private boolean tryEach(long end) {
        while (next < end && begin(bus).tryPost()) {
            next++;
        }
        return next == end;
    }

    private boolean waitForEach(long end) throws InterruptedException {
        while (next < end && begin(bus).tryPost(2, TimeUnit.MILLISECONDS)) {
            next++;
        }
        return next == end;
    }

    private boolean inBatches(long end) throws InterruptedException {
        while (next < end && begin(batch).tryPost()) {
            next++;
        }
        while (true) {
            try {
                batch.flush();
                return next == end;
            } catch (BusFullException refused) {
                nap();
            }
        }
    }

    private boolean inRuns(long end) throws InterruptedException {
        while (next < end) {
            for (long full = Math.min(end, next + BATCH_SIZE); next < full; next++) {
                Numbered.add(run, id, next);
            }
            while (!run.tryFlush(2, TimeUnit.MILLISECONDS)) {
                nap();
            }
        }
        return true;
    }

    /** Leaves the cores to the receivers for a moment. */
    static void nap() throws InterruptedException {
        LockSupport.parkNanos(NAP_NANOS);
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}
