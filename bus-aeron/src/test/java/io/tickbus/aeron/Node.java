package io.tickbus.aeron;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.HandlerException;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.Worker;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** A bus with a bridge, and a worker that notes all that the bus carries. */
final class Node implements AutoCloseable {
    private static final int MAX_COPIES = 20_000;
    private static final AtomicLong WRITERS = new AtomicLong();

    final List<HandlerException> failures = new CopyOnWriteArrayList<>();
    final List<PeerEvent> events = new CopyOnWriteArrayList<>();
    /** Copies of the first messages that are not numbered ones. */
    final List<Message<?>> others = new CopyOnWriteArrayList<>();

    final Bus bus;
    final Bridge bridge;

    private final Worker worker;
    private final Map<Long, AtomicLong> counts = new ConcurrentHashMap<>();
    private volatile String firstDisorder;

    Node(String name, Bus.Builder settings, Function<Bridge.Builder, Bridge> start) {
        bus = settings.onError(failures::add).build();
        worker = bus.startWorker("test");
        worker.subscribeAll(this::note);
        bridge = start.apply(Bridge.of(bus, name));
    }

    private void note(Message<?> message) {
        if (message.is(Numbered.TOPIC)) {
            long due = countOf(message.target()).getAndIncrement();
            if (message.as(Numbered.TOPIC).get(Numbered.N) != due && firstDisorder == null) {
                firstDisorder = message + " came when " + due + " was due";
            }
            return;
        }
        if (others.size() < MAX_COPIES) {
            others.add(message.copy());
        }
        if (message.is(Bridge.EVENTS)) {
            events.add(message.as(Bridge.EVENTS).value());
        }
    }

    private AtomicLong countOf(long writer) {
        return counts.computeIfAbsent(writer, any -> new AtomicLong());
    }

    long count(long writer) throws InterruptedException {
        assertThat(worker.flush(Waits.SECONDS, TimeUnit.SECONDS)).isTrue();
        return countOf(writer).get();
    }

    /** Waits for a writer's messages, and checks that all so far came once each and in order. */
    void awaitNumbered(long writer, long count) throws InterruptedException {
        Waits.until(() -> countOf(writer).get() >= count, () -> counts + " " + events + " " + failures);
        assertThat(firstDisorder).isNull();
        assertThat(count(writer)).isEqualTo(count);
    }

    PeerEvent awaitEvent(String peer, PeerEvent.Kind kind) throws InterruptedException {
        Waits.until(() -> !eventsOf(peer, kind).isEmpty(), () -> events + " " + failures);
        return eventsOf(peer, kind).get(0);
    }

    List<PeerEvent> eventsOf(String peer, PeerEvent.Kind kind) {
        return events.stream()
                .filter(event -> event.peer().equals(peer) && event.kind() == kind)
                .toList();
    }

    List<Message<?>> awaitOthers(int count) throws InterruptedException {
        Waits.until(() -> others.size() >= count, () -> others + " " + failures);
        return others;
    }

    /** Waits until the bus retains just these values of {@link Level}, in any order. */
    void awaitLevels(String... values) throws InterruptedException {
        Waits.until(
                () -> Set.copyOf(Level.retainedOn(bus)).equals(Set.of(values)),
                () -> Level.retainedOn(bus) + " " + events + " " + failures);
    }

    /** Returns what it has seen of a topic so far. */
    <T> List<Message<T>> seen(Topic<T> topic) throws InterruptedException {
        assertThat(worker.flush(Waits.SECONDS, TimeUnit.SECONDS)).isTrue();
        return others.stream()
                .filter(message -> message.is(topic))
                .map(message -> message.as(topic))
                .toList();
    }

    List<Integer> levelsSeen() throws InterruptedException {
        return seen(Level.TOPIC).stream()
                .map(message -> message.get(Level.VALUE))
                .toList();
    }

    /**
     * Returns when the other has all that this has posted so far. So has this one's own worker, which could otherwise
     * leave a small bus full. {@link Numbered} must lead there.
     */
    void reach(Node other) throws InterruptedException {
        long writer = WRITERS.decrementAndGet();
        Numbered.post(bus, writer, 0, 1);
        other.awaitNumbered(writer, 1);
        assertThat(count(writer)).isOne();
    }

    @Override
    public void close() {
        bridge.close();
        bus.close();
    }
}
