package io.tickbus.harness;

import static io.tickbus.harness.Waits.PATIENCE_SECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.AnyHandler;
import io.tickbus.Bus;
import io.tickbus.BusFullException;
import io.tickbus.Draft;
import io.tickbus.Handler;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.Worker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;

/**
 * Gives a test its buses. Afterwards it closes the buses and fails the test if a handler threw
 * unexpectedly, which is how an assertion on a worker's thread is seen.
 */
public abstract class BusFixture {
    private static final AtomicInteger NAMES = new AtomicInteger();

    /** What the handlers noted, in order. */
    protected final List<Object> heard = Collections.synchronizedList(new ArrayList<>());

    private final List<HandlerException> failures = new CopyOnWriteArrayList<>();
    private final List<Bus> buses = new ArrayList<>();
    private final List<Gate> gates = new ArrayList<>();

    /** The bus built last; at first a small one that can grow. */
    protected Bus bus = bus(64);

    @AfterEach
    protected final void closeBusesAndExpectNoFailure() {
        gates.forEach(Gate::open);
        buses.forEach(Bus::close);
        assertThat(failures).isEmpty();
    }

    protected final Bus.Builder builder() {
        return Bus.builder().onError(failures::add).closeTimeout(Duration.ofSeconds(PATIENCE_SECONDS));
    }

    protected final void use(Bus.Builder builder) {
        bus = bus(builder);
    }

    protected final void useFixedRing(int capacity) {
        use(builder().capacity(capacity).maxCapacity(capacity));
    }

    protected final Bus.Builder builder(int capacity) {
        return builder().capacity(capacity);
    }

    protected final Bus bus(int capacity) {
        return bus(builder(capacity));
    }

    /** Builds a bus that is closed after the test, and leaves {@link #bus} as it is. */
    protected final Bus bus(Bus.Builder builder) {
        Bus built = builder.build();
        buses.add(built);
        return built;
    }

    /** The handler failures so far, which the test thereby expects. */
    protected final List<HandlerException> takeFailures() {
        List<HandlerException> taken = List.copyOf(failures);
        failures.clear();
        return taken;
    }

    protected final Gate newGate() {
        Gate gate = new Gate();
        gates.add(gate);
        return gate;
    }

    protected final Recipient open(Kind kind) {
        return kind.open(bus, "game");
    }

    /** Opens an inbox that only holds the ring back. */
    protected final void openUndrained(String name) {
        assertThat(bus.openInbox(name)).isNotNull();
    }

    /** Opens an inbox that notes the number of each ping. */
    protected final Inbox openListening(String name) {
        Inbox inbox = bus.openInbox(name);
        inbox.subscribe(Ping.TOPIC, this::noteNumber);
        return inbox;
    }

    /** Starts a worker that notes the number of each ping, and returns once the gate holds it in ping 0. */
    protected final Worker startStalled(String name, Gate gate) {
        Worker worker = bus.startWorker(name);
        worker.subscribe(Ping.TOPIC, m -> {
            gate.pass();
            noteNumber(m);
        });
        ping(0);
        gate.awaitArrival();
        return worker;
    }

    protected final void noteNumber(Message<Ping> message) {
        heard.add(message.get(Ping.N));
    }

    protected final <T> Handler<T> note(String label) {
        return m -> heard.add(label);
    }

    protected final AnyHandler noteAny(String label) {
        return m -> heard.add(label);
    }

    protected final Draft<Ping> draft(int n) {
        return Ping.draft(bus, n);
    }

    protected final void ping(int n) {
        draft(n).post();
    }

    /** Posts pings numbered from 0. */
    protected final void pings(int count) {
        Ping.post(bus, 0, count);
    }

    /** Posts pings numbered from 0 until the bus refuses one, and returns how many it accepted. */
    protected final int pingUntilFull() {
        for (int n = 0; n < 1 << 20; n++) {
            try {
                ping(n);
            } catch (BusFullException full) {
                return n;
            }
        }
        throw new AssertionError("the bus never filled");
    }

    /** Returns once these inboxes and all workers are quiet. */
    protected final void settle(Inbox... inboxes) throws InterruptedException {
        assertThat(bus.settle(PATIENCE_SECONDS, SECONDS, inboxes)).as("settled").isTrue();
    }

    /** Topics last as long as the JVM, so a test that declares needs a new one each time that it runs. */
    protected static <T> Topic<T> freshTopic(String prefix) {
        return Topic.named(prefix + "." + NAMES.incrementAndGet());
    }

    protected static List<Integer> upTo(int count) {
        return Ping.range(0, count);
    }

    protected static <T> Handler<T> throwing(Exception failure) {
        return m -> {
            throw failure;
        };
    }
}
