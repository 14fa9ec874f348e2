package io.tickbus.bench.onethread;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.TopicBatch;
import io.tickbus.bench.Workload;
import java.util.Arrays;

/** Tickbus, posted to through a batch for each topic. */
final class TopicBatches implements FrameBus {
    private final Outlet<?>[] outlets;
    private final Inbox inbox;

    TopicBatches(Kind<?>[] kinds, Bus bus, Inbox inbox) {
        this.inbox = inbox;
        outlets = Arrays.stream(kinds).map(kind -> Outlet.of(kind, bus)).toArray(Outlet<?>[]::new);
    }

    @Override
    public void post(int topic, int entity) {
        outlets[topic].add(entity);
    }

    @Override
    public void postEach(short[] topics, int from, int to) {
        FrameBus.super.postEach(topics, from, to);
        for (Outlet<?> outlet : outlets) {
            outlet.batch().flush();
        }
    }

    /** The kinds must be those of {@link Game}. */
    @Override
    public void postRun(int topic, int from, int to) {
        TopicBatch<?> batch = outlets[topic].batch();
        Game.addRun(batch, topic, from, to);
        batch.flush();
    }

    @Override
    public void drain() {
        inbox.drain();
    }

    private record Outlet<T>(Kind<T> kind, TopicBatch<T> batch) {
        static <T> Outlet<T> of(Kind<T> kind, Bus bus) {
            return new Outlet<>(kind, bus.newBatch(kind.topic(), Workload.BATCH));
        }

        void add(int entity) {
            kind.add(batch, entity);
        }
    }
}
