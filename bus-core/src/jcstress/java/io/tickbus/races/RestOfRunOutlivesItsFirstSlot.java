package io.tickbus.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tickbus.Bus;
import io.tickbus.Draft;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** An inbox has stopped in the middle of a run, and comes back while a post fills the slot that published the run. */
@JCStressTest
@Outcome(id = "18", expect = ACCEPTABLE, desc = "The rest of the run")
@Outcome(expect = FORBIDDEN, desc = "Torn, lost or overtaken")
@State
public class RestOfRunOutlivesItsFirstSlot {
    private final Bus bus = Bus.builder().capacity(2).maxCapacity(2).build();
    private final Tap tap = Tap.listening(bus, "inbox");
    private final StartLine line = new StartLine();

    public RestOfRunOutlivesItsFirstSlot() {
        Numbered.fillRun(bus.newBatch(Numbered.TOPIC, 2), 1).flush();
        tap.drain(1);
    }

    @Actor
    public void post() {
        Draft<Numbered> next = Numbered.begin(bus, 19);
        line.meet();
        next.post();
    }

    @Actor
    public void drain(L_Result result) {
        line.meet();
        result.r1 = tap.drain(1);
    }
}
