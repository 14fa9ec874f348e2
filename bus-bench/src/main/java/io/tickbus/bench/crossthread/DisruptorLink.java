package io.tickbus.bench.crossthread;

import com.lmax.disruptor.EventHandler;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.WaitStrategy;
import com.lmax.disruptor.dsl.Disruptor;
import com.lmax.disruptor.dsl.ProducerType;
import com.lmax.disruptor.util.DaemonThreadFactory;
import io.tickbus.bench.Hit;
import io.tickbus.bench.Payload;
import io.tickbus.bench.Workload;
import java.util.List;

/** The Disruptor's DSL, multi-producer as any bus must be, with events filled in place. */
class DisruptorLink implements Link {
    final RingBuffer<Payload> ring;
    private final Disruptor<Payload> disruptor;

    DisruptorLink(List<Receiver> receivers, WaitStrategy wait) {
        disruptor = new Disruptor<>(
                Payload::new, Workload.CAPACITY, DaemonThreadFactory.INSTANCE, ProducerType.MULTI, wait);
        for (Receiver receiver : receivers) {
            EventHandler<Payload> handler = (event, sequence, endOfBatch) -> {
                if (event.topic == Hit.ID) {
                    receiver.add(event);
                }
            };
            disruptor.handleEventsWith(handler);
        }
        ring = disruptor.start();
    }

    @Override
    public void post(int from, int to) {
        for (int entity = from; entity < to; entity++) {
            long sequence = ring.next();
            ring.get(sequence).fill(Hit.ID, entity);
            ring.publish(sequence);
        }
    }

    @Override
    public void close() {
        disruptor.halt();
    }

    static final class Batched extends DisruptorLink {
        Batched(List<Receiver> receivers, WaitStrategy wait) {
            super(receivers, wait);
        }

        @Override
        public void post(int from, int to) {
            for (int entity = from; entity < to; ) {
                int size = Math.min(Workload.BATCH, to - entity);
                long last = ring.next(size);
                long first = last - size + 1;
                for (int i = 0; i < size; i++) {
                    ring.get(first + i).fill(Hit.ID, entity++);
                }
                ring.publish(first, last);
            }
        }
    }
}
