package io.tickbus.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tickbus.Bus;
import io.tickbus.Draft;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * A new inbox starts at one sequence, and asks for the values as of that sequence. A post that races with it lies before
 * or after, so it is either the value that the inbox catches up on or a live message that follows the old value.
 */
@JCStressTest
@Outcome(id = "2", expect = ACCEPTABLE, desc = "The post came first")
@Outcome(id = "12", expect = ACCEPTABLE, desc = "The inbox came first")
@Outcome(expect = FORBIDDEN, desc = "A gap, a repeat, a step back or a torn value")
@State
public class LateInboxGetsRetainedValueOnce {
    private final Bus bus = Bus.builder().capacity(2).build();
    private final StartLine line = new StartLine();
    private Tap tap;
    private String early = "";

    @Actor
    public void replace() {
        Numbered.begin(bus, 1).retain().post();
        Draft<Numbered> draft = Numbered.begin(bus, 2).retain();
        line.meet();
        draft.post();
    }

    @Actor
    public void open() {
        line.meet();
        tap = new Tap(bus, "inbox");
        tap.subscribeRetained();
        early = tap.drain();
    }

    @Arbiter
    public void drain(L_Result result) {
        result.r1 = (early + tap.drain()).replace(Tap.NOTHING, "");
    }
}
