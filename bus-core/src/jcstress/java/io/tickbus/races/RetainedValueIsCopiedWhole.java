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

/**
 * A value is replaced in place, by whichever thread holds the tail, and is copied only by a thread that holds it too.
 */
@JCStressTest
@Outcome(id = "1", expect = ACCEPTABLE, desc = "Before the post")
@Outcome(id = "2", expect = ACCEPTABLE, desc = "After the post")
@Outcome(expect = FORBIDDEN, desc = "Torn, cleared or missing")
@State
public class RetainedValueIsCopiedWhole {
    private final Bus bus = Bus.builder().capacity(1).build();
    private final StartLine line = new StartLine();

    @Actor
    public void replace() {
        Numbered.begin(bus, 1).retain().post();
        Draft<Numbered> draft = Numbered.begin(bus, 2).retain();
        line.meet();
        draft.post();
    }

    @Actor
    public void ask(L_Result result) {
        line.meet();
        try {
            result.r1 = Tap.retained(bus);
        } catch (IllegalStateException copiedWhileCleared) {
            result.r1 = "cleared";
        }
    }
}
