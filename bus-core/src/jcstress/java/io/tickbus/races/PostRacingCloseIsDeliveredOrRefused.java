package io.tickbus.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tickbus.Bus;
import io.tickbus.BusClosedException;
import io.tickbus.Draft;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/**
 * Closing claims every free slot by a compare-and-set on the cursor that posters claim by, so one of the two comes
 * first. The drain after the close stands for a worker's last.
 */
@JCStressTest
@Outcome(id = "posted, 1, -", expect = ACCEPTABLE, desc = "The post came first")
@Outcome(id = "refused, -, -", expect = ACCEPTABLE, desc = "The close came first")
@Outcome(expect = FORBIDDEN, desc = "Lost, repeated, or delivered after the last drain")
@State
public class PostRacingCloseIsDeliveredOrRefused {
    private final Bus bus = Bus.builder().capacity(2).build();
    private final Tap tap = Tap.listening(bus, "inbox");
    private final StartLine line = new StartLine();

    @Actor
    public void post(LLL_Result result) {
        Draft<Numbered> draft = Numbered.begin(bus, 1);
        line.meet();
        try {
            draft.post();
            result.r1 = "posted";
        } catch (BusClosedException e) {
            result.r1 = "refused";
        }
    }

    @Actor
    public void closeAndDrain(LLL_Result result) {
        line.meet();
        bus.close();
        result.r2 = tap.drain();
    }

    @Arbiter
    public void drainAgain(LLL_Result result) {
        result.r3 = tap.drain();
    }
}
