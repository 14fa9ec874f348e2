package io.tickbus.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.Draft;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** A new inbox reads its start and registers while it holds the tail, so the tail cannot pass it in between. */
@JCStressTest
@Outcome(
        id = {"123", "23", "-"},
        expect = ACCEPTABLE,
        desc = "All that came after it opened")
@Outcome(expect = FORBIDDEN, desc = "A gap, or a cleared slot")
@State
public class NewInboxGetsAGaplessRun {
    private final Bus bus = Bus.builder().capacity(4).build();
    private final StartLine line = new StartLine();
    private Tap tap;

    @Actor
    public void post() {
        Draft<Numbered> first = Numbered.begin(bus, 1);
        Batch rest = Numbered.pair(bus, 2);
        line.meet();
        first.post();
        rest.flush();
    }

    @Actor
    public void open() {
        line.meet();
        tap = Tap.listening(bus, "inbox");
    }

    @Arbiter
    public void drain(L_Result result) {
        result.r1 = tap.drain();
    }
}
