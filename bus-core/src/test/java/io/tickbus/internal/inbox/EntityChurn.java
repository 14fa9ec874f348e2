package io.tickbus.internal.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Handler;
import io.tickbus.Scope;
import io.tickbus.harness.Heap;
import io.tickbus.harness.Kind;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Threads;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Prints how many bytes stay in use after a million entity scopes have come and gone. */
final class EntityChurn {
    static final int ENTITIES = 1_000_000;

    private EntityChurn() {}

    public static void main(String[] args) throws InterruptedException {
        for (Kind kind : Kind.values()) {
            Threads threads = new Threads();
            try (Bus bus = Bus.builder().threadFactory(threads).build()) {
                Recipient receiver = kind.open(bus);
                spawnAll(bus, receiver, 10).forEach(Scope::close);
                long before = heapInUse(receiver, threads);

                for (int id = 0; id < ENTITIES; id++) {
                    spawn(receiver, id, m -> {}).close();
                }
                System.out.println(heapInUse(receiver, threads) - before + " bytes left by one at a time, " + kind);

                closeOnAQuietBus(spawnAll(bus, receiver, ENTITIES), threads);
                System.out.println(heapInUse(receiver, threads) - before + " bytes left by all at once, " + kind);
            }
        }
    }

    private static List<Scope> spawnAll(Bus bus, Recipient receiver, int count) throws InterruptedException {
        AtomicInteger calls = new AtomicInteger();
        Handler<Ping> handler = m -> calls.incrementAndGet();
        List<Scope> scopes = IntStream.range(0, count)
                .mapToObj(id -> spawn(receiver, id, handler))
                .toList();
        Ping.draft(bus, 0).to(count - 1).post();
        receiver.deliver();
        assertThat(calls).hasValue(1);
        return scopes;
    }

    private static Scope spawn(Recipient receiver, int id, Handler<Ping> handler) {
        Scope scope = receiver.scope().newScope();
        scope.subscribe(Ping.TOPIC, id, handler);
        return scope;
    }

    private static void closeOnAQuietBus(List<Scope> scopes, Threads threads) {
        threads.awaitAll(Thread.State.WAITING);
        scopes.forEach(Scope::close);
    }

    /** Measures once the receiver has nothing left to do. */
    private static long heapInUse(Recipient receiver, Threads threads) throws InterruptedException {
        receiver.deliver();
        threads.awaitAll(Thread.State.WAITING);
        return Heap.inUse();
    }
}
