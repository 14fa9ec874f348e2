package io.tickbus.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tickbus.Batch;
import io.tickbus.Bus;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/**
 * An inbox releases its position after it has copied a slot, and the tail acquires every position before it clears
 * one. The quick inbox is past the only slot, and its thread clears and reuses that the moment it may.
 */
@JCStressTest
@Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "Both got the object")
@Outcome(expect = FORBIDDEN, desc = "Cleared or overwritten too early")
@State
public class ObjectOutlivesItsLastReader {
    private final Bus bus = Bus.builder().capacity(1).build();
    private final Tap quick = Tap.listening(bus, "quick");
    private final Tap slow = Tap.listening(bus, "slow");
    private final StartLine line = new StartLine();

    @Actor
    public void drainAndReuse(LL_Result result) {
        Numbered.begin(bus, 1).post();
        result.r1 = quick.drain();
        Batch next = bus.newBatch(1);
        Numbered.begin(next, 2).post();
        line.meet();
        while (!next.tryFlush()) {
            Thread.onSpinWait();
        }
    }

    @Actor
    public void drainLast(LL_Result result) {
        line.meet();
        result.r2 = slow.drain(1);
    }
}
