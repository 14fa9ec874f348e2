package io.tickbus.bench.crossthread;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.Idle;
import io.tickbus.Publisher;
import io.tickbus.TopicBatch;
import io.tickbus.bench.Hit;
import io.tickbus.bench.Workload;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.YieldingIdleStrategy;

/** One worker a receiver. A timed {@code tryPost} gives the back-pressure, where {@code post} would grow the ring. */
class TickbusLink implements Link {
    final Bus bus = Bus.builder().capacity(Workload.CAPACITY).build();

    TickbusLink(List<Receiver> receivers, Idle idle) {
        for (Receiver receiver : receivers) {
            bus.startWorker("receiver" + receivers.indexOf(receiver), idle)
                    .subscribe(Hit.TOPIC, m -> receiver.add(m.target(), m.get(Hit.X), m.get(Hit.Y), m.get(Hit.Z)));
        }
    }

    @Override
    public void post(int from, int to) throws InterruptedException {
        postThrough(bus, from, to);
    }

    @Override
    public void close() {
        bus.close();
    }

    static void postThrough(Publisher publisher, int from, int to) throws InterruptedException {
        for (int entity = from; entity < to; entity++) {
            if (!Hit.draft(publisher, entity).tryPost(1, TimeUnit.MINUTES)) {
                throw new IllegalStateException("the ring stayed full for a minute");
            }
        }
    }

    @SuppressWarnings("ThreadLocalUsage") // A batch belongs to one thread and to one bus.
    static final class Batched extends TickbusLink {
        private final ThreadLocal<Batch> batches = ThreadLocal.withInitial(() -> bus.newBatch(Workload.BATCH));

        Batched(List<Receiver> receivers, Idle idle) {
            super(receivers, idle);
        }

        @Override
        public void post(int from, int to) throws InterruptedException {
            Batch batch = batches.get();
            postThrough(batch, from, to);
            while (!batch.tryFlush()) {
                YieldingIdleStrategy.INSTANCE.idle();
            }
        }
    }

    /** For one poster. It flushes by itself, since an {@code add} to a full batch would grow the ring. */
    static final class TopicBatched extends TickbusLink {
        private final TopicBatch<Hit> batch = bus.newBatch(Hit.TOPIC, Workload.BATCH);

        TopicBatched(List<Receiver> receivers, Idle idle) {
            super(receivers, idle);
        }

        @Override
        public void post(int from, int to) throws InterruptedException {
            for (int first = from; first < to; first += Workload.BATCH) {
                int end = Math.min(to, first + Workload.BATCH);
                for (int entity = first; entity < end; entity++) {
                    Hit.add(batch, entity);
                }
                if (!batch.tryFlush(1, TimeUnit.MINUTES)) {
                    throw new IllegalStateException("the ring stayed full for a minute");
                }
            }
        }
    }
}
