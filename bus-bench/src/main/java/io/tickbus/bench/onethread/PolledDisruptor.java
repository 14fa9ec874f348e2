package io.tickbus.bench.onethread;

import com.lmax.disruptor.EventPoller;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.YieldingWaitStrategy;
import io.tickbus.bench.Payload;
import io.tickbus.bench.Workload;
import java.util.function.Consumer;

/** The DSL always starts a thread, so on one thread the Disruptor is read through its poller. */
class PolledDisruptor implements FrameBus {
    final RingBuffer<Payload> ring =
            RingBuffer.createMultiProducer(Payload::new, Workload.CAPACITY, new YieldingWaitStrategy());
    private final EventPoller<Payload> poller = ring.newPoller();
    private final EventPoller.Handler<Payload> handler;

    PolledDisruptor(Consumer<Payload> routes) {
        ring.addGatingSequences(poller.getSequence());
        handler = (event, sequence, endOfBatch) -> {
            routes.accept(event);
            return true;
        };
    }

    @Override
    public final void post(int topic, int entity) {
        long sequence = ring.next();
        ring.get(sequence).fill(topic, entity);
        ring.publish(sequence);
    }

    @Override
    public void drain() {
        try {
            poller.poll(handler);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    /** Claims a run at once, or 64 messages of mixed topics. */
    static class Batched extends PolledDisruptor {
        Batched(Consumer<Payload> routes) {
            super(routes);
        }

        @Override
        public final void postEach(short[] topics, int from, int to) {
            for (int first = from; first < to; first += Workload.BATCH) {
                int count = Math.min(Workload.BATCH, to - first);
                long start = ring.next(count) - count + 1;
                for (int i = 0; i < count; i++) {
                    ring.get(start + i).fill(topics[first + i], first + i);
                }
                ring.publish(start, start + count - 1);
            }
        }

        @Override
        public final void postRun(int topic, int from, int to) {
            int count = to - from;
            long start = ring.next(count) - count + 1;
            for (int i = 0; i < count; i++) {
                ring.get(start + i).fill(topic, from + i);
            }
            ring.publish(start, start + count - 1);
        }
    }

    /** Also sorts a frame by topic before it calls the subsystems, which gives up the order between topics. */
    static final class Sorting extends Batched {
        private final Bins bins;

        Sorting(Bins bins) {
            super(bins);
            this.bins = bins;
        }

        @Override
        public void drain() {
            super.drain();
            bins.deliver();
        }
    }
}
