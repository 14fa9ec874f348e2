package io.tickbus;

import static io.tickbus.Waits.PATIENCE_SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Recipient.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/**
 * Gives a test its buses and two plain topics. Afterwards it closes the buses and fails the test if a handler threw
 * unexpectedly, which is how an assertion on a worker's thread is seen.
 */
abstract class BusFixture {
    interface Ping {
        Topic<Ping> TOPIC = Topic.named("fixture.ping");
        IntField<Ping> N = TOPIC.intField("n");
        ObjectField<Ping, Object> CARGO = TOPIC.objectField("cargo", Object.class);
    }

    interface Pong {
        Topic<Pong> TOPIC = Topic.named("fixture.pong");
        IntField<Pong> N = TOPIC.intField("n");
    }

    record Chat(String text) {
        static final Topic<Chat> TOPIC = Topic.of("fixture.chat", Chat.class);
    }

    private static final AtomicInteger NAMES = new AtomicInteger();

    /** What the handlers noted, in order. */
    final List<Object> heard = Collections.synchronizedList(new ArrayList<>());

    private final List<HandlerException> failures = new CopyOnWriteArrayList<>();
    private final List<Bus> buses = new ArrayList<>();
    private final List<Gate> gates = new ArrayList<>();

    /** The bus built last; at first a small one that can grow. */
    Bus bus = build(builder().capacity(64));

    @AfterEach
    final void closeBusesAndExpectNoFailure() {
        gates.forEach(Gate::open);
        buses.forEach(Bus::close);
        assertThat(failures).isEmpty();
    }

    final Bus.Builder builder() {
        return Bus.builder().onError(failures::add).closeTimeout(Duration.ofSeconds(PATIENCE_SECONDS));
    }

    final void use(Bus.Builder builder) {
        bus = build(builder);
    }

    final void useFixedRing(int capacity) {
        use(builder().capacity(capacity).maxCapacity(capacity));
    }

    private Bus build(Bus.Builder builder) {
        Bus built = builder.build();
        buses.add(built);
        return built;
    }

    /** The handler failures so far, which the test thereby expects. */
    final List<HandlerException> takeFailures() {
        List<HandlerException> taken = List.copyOf(failures);
        failures.clear();
        return taken;
    }

    final Gate newGate() {
        Gate gate = new Gate();
        gates.add(gate);
        return gate;
    }

    final Recipient open(Kind kind) {
        return kind.open(bus, "game");
    }

    /** Opens an inbox that only holds the ring back. */
    final void openUndrained(String name) {
        assertThat(bus.openInbox(name)).isNotNull();
    }

    /** Opens an inbox that notes the number of each ping. */
    final Inbox openListening(String name) {
        Inbox inbox = bus.openInbox(name);
        inbox.subscribe(Ping.TOPIC, this::noteNumber);
        return inbox;
    }

    /** Starts a worker that notes the number of each ping, and returns once the gate holds it in ping 0. */
    final Worker startStalled(String name, Gate gate) {
        Worker worker = bus.startWorker(name);
        worker.subscribe(Ping.TOPIC, m -> {
            gate.pass();
            noteNumber(m);
        });
        ping(0);
        gate.awaitArrival();
        return worker;
    }

    final void noteNumber(Message<Ping> message) {
        heard.add(message.get(Ping.N));
    }

    final <T> Handler<T> note(String label) {
        return m -> heard.add(label);
    }

    final AnyHandler noteAny(String label) {
        return m -> heard.add(label);
    }

    final Draft<Ping> draft(int n) {
        return bus.begin(Ping.TOPIC).set(Ping.N, n);
    }

    final void ping(int n) {
        draft(n).post();
    }

    /** Posts pings numbered from 0. */
    final void pings(int count) {
        for (int n = 0; n < count; n++) {
            ping(n);
        }
    }

    /** Posts pings numbered from 0 until the bus refuses one, and returns how many it accepted. */
    final int pingUntilFull() {
        for (int n = 0; n < 1 << 20; n++) {
            try {
                ping(n);
            } catch (BusFullException full) {
                return n;
            }
        }
        throw new AssertionError("the bus never filled");
    }

    /** Topics last as long as the JVM, so a test that declares needs a new one each time that it runs. */
    static <T> Topic<T> freshTopic(String prefix) {
        return Topic.named(prefix + "." + NAMES.incrementAndGet());
    }

    static List<Integer> upTo(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    static <T> Handler<T> throwing(Exception failure) {
        return m -> {
            throw failure;
        };
    }
}
