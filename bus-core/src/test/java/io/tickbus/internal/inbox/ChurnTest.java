package io.tickbus.internal.inbox;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Threads;
import io.tickbus.harness.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;

/** Receivers and subscriptions come and go while messages flow. */
class ChurnTest extends BusFixture {
    @OnInboxAndWorker
    void receiverOpenedInMidStreamSeesAGaplessRun(Kind kind) throws Exception {
        Bus bus = bus(64);
        AtomicBoolean stop = new AtomicBoolean();
        List<Future<?>> posters = new ArrayList<>();
        for (int poster : Ping.range(0, 2)) {
            posters.add(new Threads().start(() -> {
                for (int number = 0; !stop.get(); number += 4) {
                    assertThat(Ping.draft(bus, number).to(poster).tryPost(Waits.PATIENCE_SECONDS, SECONDS))
                            .isTrue();
                    for (int i = 1; i < 4; i++) {
                        Ping.draft(bus, number + i).to(poster).post();
                    }
                }
                return null;
            }));
        }

        try {
            for (int round = 0; round < 60; round++) {
                Recipient receiver = kind.open(bus);
                List<List<Integer>> runs = List.of(new ArrayList<>(), new ArrayList<>());
                AtomicInteger heard = new AtomicInteger();
                receiver.scope().subscribe(Ping.TOPIC, m -> {
                    runs.get((int) m.target()).add(m.get(Ping.N));
                    heard.incrementAndGet();
                });
                receiver.deliverUntil("the posters have gone round the ring", () -> heard.get() > 200);
                receiver.scope().close();

                for (List<Integer> run : runs) {
                    int first = run.isEmpty() ? 0 : run.get(0);
                    assertThat(run).isEqualTo(Ping.range(first, first + run.size()));
                }
            }
        } finally {
            stop.set(true);
        }
        for (Future<?> poster : posters) {
            poster.get();
        }
    }

    @OnInboxAndWorker
    void handlerClosedInMidMessageMissesItAndANewOneStartsWithTheNext(Kind kind) throws Exception {
        List<Flavour> flavours = List.of(
                (scope, call) -> scope.subscribe(Ping.TOPIC, call::accept),
                (scope, call) -> scope.subscribe(Ping.TOPIC, 7, call::accept),
                (scope, call) -> scope.subscribeAll(m -> call.accept(m.as(Ping.TOPIC))),
                (scope, call) -> scope.subscribeAll(7, m -> call.accept(m.as(Ping.TOPIC))));
        for (Flavour flavour : flavours) {
            swapHandlers(kind, flavour, 0);
            swapHandlers(kind, flavour, Ping.HOT);
        }
    }

    private void swapHandlers(Kind kind, Flavour flavour, int earlierMessages) throws Exception {
        Bus bus = bus(64);
        Recipient receiver = kind.open(bus);
        Scope scope = receiver.scope();
        List<String> calls = new ArrayList<>();
        Function<String, Consumer<Message<Ping>>> named = name -> m -> calls.add(name + m.get(Ping.N));
        AtomicReference<Subscription> b = new AtomicReference<>();
        receiver.hold();
        flavour.subscribe(scope, named.apply("A").andThen(m -> {
            if (m.get(Ping.N) == 1) {
                b.get().close();
                flavour.subscribe(scope, named.apply("D"));
            }
        }));
        b.set(flavour.subscribe(scope, named.apply("B")));
        flavour.subscribe(scope, named.apply("C"));

        for (int number = 1 - earlierMessages; number <= 2; number++) {
            Ping.draft(bus, number).to(7).post();
        }
        receiver.deliver();

        assertThat(calls.subList(3 * earlierMessages, calls.size())).containsExactly("A1", "C1", "A2", "C2", "D2");
    }

    @OnInboxAndWorker
    void threadsThatSubscribeAtOnceAllGetTheNextMessage(Kind kind) throws Exception {
        int rounds = 25;
        Bus bus = bus(8);
        Recipient receiver = kind.open(bus);
        AtomicInteger round = new AtomicInteger();
        CyclicBarrier subscribed = new CyclicBarrier(
                8, () -> Ping.draft(bus, round.getAndIncrement()).post());
        CyclicBarrier start = new CyclicBarrier(9);
        List<Future<List<List<Integer>>>> subscribers = new ArrayList<>();
        for (int thread : Ping.range(0, 8)) {
            subscribers.add(new Threads().start(() -> {
                List<List<Integer>> heard = new ArrayList<>();
                for (int i = 0; i < rounds; i++) {
                    start.await();
                    heard.add(Ping.heardBy(
                            thread % 2 == 0
                                    ? receiver.scope()
                                    : receiver.scope().newScope()));
                    subscribed.await();
                }
                return heard;
            }));
        }

        for (int i : Ping.range(0, rounds)) {
            start.await();
            Waits.await("all have subscribed", () -> bus.stats().posted() > i);
            receiver.deliver();
        }

        for (Future<List<List<Integer>>> subscriber : subscribers) {
            for (int i = 0; i < rounds; i++) {
                assertThat(subscriber.get().get(i)).isEqualTo(Ping.range(i, rounds));
            }
        }
    }

    private interface Flavour {
        Subscription subscribe(Scope scope, Consumer<Message<Ping>> call);
    }
}
