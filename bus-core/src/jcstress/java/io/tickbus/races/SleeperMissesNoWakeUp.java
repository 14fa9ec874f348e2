package io.tickbus.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.ring.RingChain;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * The sleeper raises its flag and then reads the cursor; the poster moves the cursor and then reads the flag. Each has
 * a full fence between the two, so one sees the other. This drives the ring itself, because a worker parks only after
 * a quarter of a second.
 */
@JCStressTest
@Outcome(id = "awake", expect = ACCEPTABLE, desc = "Saw the post, or was woken")
@Outcome(expect = FORBIDDEN, desc = "Slept through the post")
@State
public class SleeperMissesNoWakeUp {
    /** The first lost wake-up ends it, or a run that has failed would wait this long for each further one. */
    private static final AtomicLong PATIENCE_NANOS = new AtomicLong(TimeUnit.SECONDS.toNanos(10));

    private final RingChain chain = Payloads.oneSlot();
    private final Payload message = Payloads.numbered(1);
    private final StartLine line = new StartLine();
    private volatile Thread sleeper;

    @Actor
    public void sleep() {
        sleeper = Thread.currentThread();
        chain.sleepers().add(sleeper);
        // Uses up any permit from an earlier sample, which would hide a lost wake-up.
        LockSupport.unpark(sleeper);
        LockSupport.park();
        BooleanSupplier work = () -> chain.claimed() >= 0;
        line.meet();
        do {
            chain.sleepers().sleepUnless(work);
        } while (!work.getAsBoolean());
        sleeper = null;
    }

    @Actor
    public void post(L_Result result) {
        line.meet();
        Payloads.post(chain, message);
        long start = System.nanoTime();
        while (sleeper != null && System.nanoTime() - start < PATIENCE_NANOS.get()) {
            Thread.onSpinWait();
        }
        Thread left = sleeper;
        boolean asleep = left != null && left.getState() == Thread.State.WAITING;
        if (asleep) {
            PATIENCE_NANOS.set(0);
        }
        result.r1 = asleep ? "asleep" : "awake";
        LockSupport.unpark(left);
    }
}
