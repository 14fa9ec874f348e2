package io.tickbus.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tickbus.Bus;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** The poster fills the slot and then publishes it with a release, which the inbox acquires before it copies. */
@JCStressTest
@Outcome(id = "1", expect = ACCEPTABLE, desc = "Whole")
@Outcome(expect = FORBIDDEN, desc = "Torn or lost")
@State
public class PayloadIsSeenWhole {
    private final Bus bus = Bus.builder().capacity(1).build();
    private final Tap tap = Tap.listening(bus, "inbox");
    private final Watcher watcher = new Watcher();

    @Actor
    public void post() {
        watcher.post(Numbered.begin(bus, 1)::post);
    }

    @Actor
    public void drain(L_Result result) {
        result.r1 = watcher.watch(tap);
    }
}
