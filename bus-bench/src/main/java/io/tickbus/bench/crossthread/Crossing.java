package io.tickbus.bench.crossthread;

import io.tickbus.bench.Checksum;
import io.tickbus.bench.Workload;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.TearDown;

/** A workload that sends the same burst of messages again and again over a {@link Link}. */
@SuppressWarnings("NullAway.Init")
public abstract class Crossing extends Workload {
    /** Long enough that the wait for the last ringful hardly counts, and divisible among posters and batches. */
    static final int FLAT_OUT = 96_000;

    Link link;
    long bursts;
    private List<Receiver> receivers;
    private int burst;

    final void connect(String contender, List<Receiver> receivers, int burst) {
        this.receivers = receivers;
        this.burst = burst;
        link = Link.open(contender, receivers);
    }

    final void awaitDelivery() {
        for (int i = 0; i < receivers.size(); i++) {
            receivers.get(i).await(bursts * burst);
        }
    }

    void disconnect() {
        link.close();
    }

    @TearDown
    public void verify() {
        disconnect();
        long expected =
                bursts * IntStream.range(0, burst).mapToLong(Checksum::expected).sum();
        receivers.forEach(receiver -> Checksum.verify("a receiver", expected, receiver.sum()));
    }
}
