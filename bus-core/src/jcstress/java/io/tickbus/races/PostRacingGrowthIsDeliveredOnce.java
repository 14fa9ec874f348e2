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

/**
 * One slot is free: enough for the post but not for the batch, which seals the ring and starts the next. The seal and
 * the post both claim that slot by a compare-and-set, and the loser of the two goes by the winner's cursor.
 */
@JCStressTest
@Outcome(id = "1423", expect = ACCEPTABLE, desc = "The post came first")
@Outcome(id = "1234", expect = ACCEPTABLE, desc = "The batch came first")
@Outcome(expect = FORBIDDEN, desc = "Lost, repeated or torn")
@State
public class PostRacingGrowthIsDeliveredOnce {
    private final Bus bus = Bus.builder().capacity(2).build();
    private final Tap tap = Tap.listening(bus, "inbox");
    private final StartLine line = new StartLine();

    @Actor
    public void grow() {
        Numbered.begin(bus, 1).post();
        Batch batch = Numbered.pair(bus, 2);
        line.meet();
        batch.flush();
    }

    @Actor
    public void post() {
        Draft<Numbered> draft = Numbered.begin(bus, 4);
        line.meet();
        draft.post();
    }

    @Arbiter
    public void drain(L_Result result) {
        result.r1 = tap.drain();
    }
}
