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

/** The inbox reads the version of its routes after it has acquired a slot, so it sees those made before that post. */
@JCStressTest
@Outcome(id = "1", expect = ACCEPTABLE, desc = "Delivered")
@Outcome(expect = FORBIDDEN, desc = "Missed")
@State
public class SubscriptionMissesNoLaterPost {
    private final Bus bus = Bus.builder().capacity(1).build();
    private final Tap tap = new Tap(bus, "inbox");
    private final Watcher watcher = new Watcher();

    @Actor
    public void subscribeAndPost() {
        Draft<Numbered> draft = Numbered.begin(bus, 1);
        watcher.post(() -> {
            tap.subscribe();
            draft.post();
        });
    }

    @Actor
    public void drain(L_Result result) {
        result.r1 = watcher.watch(tap);
    }
}
