package io.tickbus.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/**
 * A settle reads the cursor, finds every inbox idle there, and reads the cursor again. So it cannot end between a post
 * that has returned and the follow-up that its handler posts.
 */
@JCStressTest
@Outcome(id = "true, 12", expect = ACCEPTABLE, desc = "The post came first")
@Outcome(id = "false, 12", expect = ACCEPTABLE, desc = "The post came during the settle")
@Outcome(id = "false, -", expect = ACCEPTABLE, desc = "The settle came first")
@Outcome(expect = FORBIDDEN, desc = "Ended with a message or its follow-up unhandled")
@State
public class SettleLeavesNoEarlierPostBehind {
    private final Bus bus = Bus.builder().capacity(2).build();
    private final Inbox relay = bus.openInbox("relay");
    private final Tap tap = Tap.listening(bus, "inbox");
    private final StartLine line = new StartLine();
    private volatile boolean posted;

    @Actor
    public void post() {
        relay.subscribe(Numbered.OTHER, m -> Numbered.pair(bus, 1).flush());
        line.meet();
        bus.post(Numbered.OTHER);
        posted = true;
    }

    @Actor
    public void settle(LL_Result result) {
        line.meet();
        result.r1 = posted;
        String heard = tap.settle(bus, relay);
        result.r2 = heard.equals(Tap.NOTHING) && tap.backlog() > relay.backlog() ? "left behind" : heard;
    }
}
