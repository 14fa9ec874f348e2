package io.tickbus.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tickbus.Bus;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * An inbox built with {@code only} guards no slot. Its message is copied to its own queue before the tail frees the
 * slot, whether the inbox's drain or the next post does the copying.
 */
@JCStressTest
@Outcome(id = "12", expect = ACCEPTABLE, desc = "Both, in order")
@Outcome(expect = FORBIDDEN, desc = "Lost, repeated or torn")
@State
public class OnlyInboxLosesNothingToALap {
    private final Bus bus = Bus.builder().capacity(2).maxCapacity(2).build();
    private final Tap tap =
            Tap.listening(bus.inbox("inbox").only(Numbered.TOPIC).open());
    private final StartLine line = new StartLine();
    private String early = "";

    @Actor
    public void lap() {
        Numbered.begin(bus, 1).post();
        bus.post(Numbered.OTHER);
        line.meet();
        bus.post(Numbered.OTHER);
        Numbered.begin(bus, 2).post();
    }

    @Actor
    public void drain() {
        line.meet();
        early = tap.drain();
    }

    @Arbiter
    public void drainAgain(L_Result result) {
        result.r1 = (early + tap.drain()).replace(Tap.NOTHING, "");
    }
}
