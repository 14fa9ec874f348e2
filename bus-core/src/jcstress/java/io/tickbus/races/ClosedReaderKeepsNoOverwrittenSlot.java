package io.tickbus.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.ring.Reader;
import io.tickbus.internal.ring.RingChain;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * A sequence lock. Closing sets a flag before it lets the tail go on, and the reader reads that flag behind an acquire
 * fence after its copy, so a copy that saw any later write is thrown away. This drives the ring itself, because an
 * inbox also ends its subscriptions first, which would hide a fault here.
 */
@JCStressTest
@Outcome(id = "1", expect = ACCEPTABLE, desc = "Copied before the close")
@Outcome(id = "thrown away", expect = ACCEPTABLE, desc = "The close came first")
@Outcome(expect = FORBIDDEN, desc = "Kept a cleared or overwritten slot")
@State
public class ClosedReaderKeepsNoOverwrittenSlot {
    private final RingChain chain = Payloads.oneSlot();
    private final Reader reader = new Reader("inbox");
    private final StartLine line = new StartLine();

    public ClosedReaderKeepsNoOverwrittenSlot() {
        chain.attach(reader);
        Payloads.post(chain, Payloads.numbered(1));
    }

    @Actor
    public void read(L_Result result) {
        Payload copy = new Payload();
        line.meet();
        result.r1 = reader.peek(0, copy) ? Payloads.read(copy) : "thrown away";
    }

    @Actor
    public void closeAndOverwrite() {
        Payload next = Payloads.numbered(2);
        line.meet();
        chain.detach(reader);
        Payloads.post(chain, next);
    }
}
