package io.tickbus.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tickbus.Bus;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** As {@link BatchIsSeenWhole}, for a run, whose messages lie beside the ring and are published by one stamp. */
@JCStressTest
@Outcome(id = "1718", expect = ACCEPTABLE, desc = "Whole, in one drain")
@Outcome(expect = FORBIDDEN, desc = "Torn, split or lost")
@State
public class RunIsSeenWhole {
    private final Bus bus = Bus.builder().capacity(2).build();
    private final Tap tap = Tap.listening(bus, "inbox");
    private final Watcher watcher = new Watcher();

    @Actor
    public void flush() {
        watcher.post(Numbered.fillRun(bus.newBatch(Numbered.TOPIC, 2), 1)::flush);
    }

    @Actor
    public void drain(L_Result result) {
        result.r1 = watcher.watch(tap);
    }
}
