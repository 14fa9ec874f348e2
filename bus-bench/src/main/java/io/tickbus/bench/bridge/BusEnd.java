package io.tickbus.bench.bridge;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.FloatField;
import io.tickbus.Inbox;
import io.tickbus.Topic;
import io.tickbus.aeron.Bridge;
import io.tickbus.bench.Payload;
import io.tickbus.bench.Workload;

/** A bus and a bridge with every setting at its default. It posts through a batch, and drains an inbox. */
final class BusEnd implements End {
    /** A topic for each direction, so that an end does not handle what it sends. */
    private record Shape(Topic<Object> topic, FloatField<Object> x, FloatField<Object> y, FloatField<Object> z) {
        static Shape named(String name) {
            Topic<Object> topic = Topic.named(name);
            return new Shape(topic, topic.floatField("x"), topic.floatField("y"), topic.floatField("z"));
        }
    }

    private static final Shape OUT = Shape.named("bench.bridge.out");
    private static final Shape BACK = Shape.named("bench.bridge.back");

    private final Bus bus = Bus.create();
    private final Batch batch = bus.newBatch(Workload.BATCH);
    private final Inbox inbox = bus.openInbox("end");
    private final Bridge bridge;
    private final boolean near;

    BusEnd(String address, String name, boolean filtered, Sink sink) {
        near = name.equals(NEAR);
        Bridge.Builder settings = Bridge.of(bus, name);
        if (near) {
            inbox.subscribe(BACK.topic, m -> sink.take(m.target(), m.get(BACK.x), m.get(BACK.y), m.get(BACK.z)));
            if (filtered) {
                settings.send(OUT.topic, (peer, m) -> !peer.isEmpty() && m.target() != Long.MIN_VALUE)
                        .receive(BACK.topic, (peer, m) -> !peer.isEmpty() && m.target() != Long.MIN_VALUE);
            }
            bridge = settings.send(OUT.topic).receive(BACK.topic).listen(address);
        } else {
            inbox.subscribe(OUT.topic, m -> sink.take(m.target(), m.get(OUT.x), m.get(OUT.y), m.get(OUT.z)));
            bridge = settings.send(BACK.topic).receive(OUT.topic).connect(address);
        }
    }

    @Override
    public int peers() {
        return bridge.peers().size();
    }

    @Override
    public void send(long entity) {
        while (!(near ? offer(OUT, entity) : offer(BACK, entity))) {
            makeRoom();
        }
    }

    private boolean offer(Shape shape, long entity) {
        return batch.begin(shape.topic)
                .to(entity)
                .set(shape.x, Payload.x((int) entity))
                .set(shape.y, Payload.y((int) entity))
                .set(shape.z, Payload.z((int) entity))
                .tryPost();
    }

    @Override
    public void flush() {
        while (!batch.tryFlush()) {
            makeRoom();
        }
    }

    private void makeRoom() {
        if (inbox.drain() == 0) {
            Thread.yield();
        }
    }

    @Override
    public int poll() {
        return inbox.drain();
    }

    @Override
    public long bytesSent() {
        return bridge.stats().bytesSent();
    }

    @Override
    public void close() {
        bridge.close();
        bus.close();
    }
}
