package io.tickbus.bench.crossthread;

import com.lmax.disruptor.EventHandler;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.Sequence;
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

    DisruptorLink(List<Receiver> receivers, WaitStrategy wait, boolean pauses) {
        disruptor = new Disruptor<>(
                Payload::new, Workload.CAPACITY, DaemonThreadFactory.INSTANCE, ProducerType.MULTI, wait);
        for (Receiver receiver : receivers) {
            disruptor.handleEventsWith(pauses ? new PausingHandler(receiver) : new Handler(receiver));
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

    private static class Handler implements EventHandler<Payload> {
        private final Receiver receiver;

        Handler(Receiver receiver) {
            this.receiver = receiver;
        }

        @Override
        public void onEvent(Payload event, long sequence, boolean endOfBatch) {
            if (event.topic == Hit.ID) {
                receiver.add(event);
            }
        }
    }

    /** Frees the batch's slots before it pauses, as a Tickbus worker does. */
    private static final class PausingHandler extends Handler {
        private Sequence handled = new Sequence();

        PausingHandler(Receiver receiver) {
            super(receiver);
        }

        @Override
        public void setSequenceCallback(Sequence handled) {
            this.handled = handled;
        }

        @Override
        public void onEvent(Payload event, long sequence, boolean endOfBatch) {
            super.onEvent(event, sequence, endOfBatch);
            if (endOfBatch) {
                long taken = sequence - handled.get();
                handled.set(sequence);
                Pause.after(taken);
            }
        }
    }

    static final class Batched extends DisruptorLink {
        Batched(List<Receiver> receivers, WaitStrategy wait, boolean pauses) {
            super(receivers, wait, pauses);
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
