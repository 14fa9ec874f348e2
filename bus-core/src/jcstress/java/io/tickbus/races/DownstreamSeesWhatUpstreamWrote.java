package io.tickbus.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * An upstream inbox releases how far it has finished after its handlers return, and one after it acquires that first.
 */
@JCStressTest
@Outcome(id = "1", expect = ACCEPTABLE, desc = "Saw the write")
@Outcome(expect = FORBIDDEN, desc = "Ran early, missed the write, or never ran")
@State
public class DownstreamSeesWhatUpstreamWrote {
    private final Bus bus = Bus.builder().capacity(1).build();
    private final Inbox upstream = bus.openInbox("upstream");
    private final Inbox downstream = bus.inbox("downstream").after(upstream).open();
    private final StartLine line = new StartLine();
    private volatile boolean drained;
    private int written;

    @Actor
    public void write() {
        upstream.subscribe(Numbered.OTHER, m -> {
            StartLine.dawdle(); // or a downstream inbox that set off too early would still come second
            written = 1;
        });
        bus.post(Numbered.OTHER);
        line.meet();
        upstream.drain();
        drained = true;
    }

    @Actor
    public void read(L_Result result) {
        downstream.subscribe(Numbered.OTHER, m -> result.r1 = written);
        line.meet();
        while (!drained && downstream.drain() == 0) {
            Thread.onSpinWait();
        }
        downstream.drain();
    }
}
