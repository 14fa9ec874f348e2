package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.harness.Heap;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.StackEnd;
import io.tickbus.internal.util.Copies;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After an {@link OutOfMemoryError} or a {@link StackOverflowError}, no structure is left half changed. */
@Tag(OwnJvm.TAG)
class RecoveryTest {
    /** A cold call is the first of its kind in the JVM, and so may be initialising a class. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void callThatOverflowsTheStackTakesEffectWholeOrCanBeRepeated(boolean cold) throws Exception {
        assertRecovered(OwnJvm.run(OutOfStack.class, "-Xint", "-Dcold=" + cold, "-XX:MaxJavaStackTraceDepth=16"));
    }

    @Test
    void callThatRunsOutOfMemoryTakesEffectWholeOrCanBeRepeated() throws Exception {
        assertRecovered(OwnJvm.run(OutOfMemory.class, Heap.smallAndExact()));
    }

    private static void assertRecovered(String output) {
        assertThat(output.lines())
                .as(output)
                .hasSize(kinds().size())
                .allMatch(line -> line.contains(": recovered from "));
        // Some calls need no memory at all.
        assertThat(output.lines())
                .as(output)
                .filteredOn(line -> !line.endsWith(" 0"))
                .hasSizeGreaterThan(kinds().size() / 2);
    }

    @Test
    void otherHandlersRunAfterOneHasExhaustedTheHeap() throws Exception {
        assertThat(OwnJvm.run(Glutton.class, Heap.smallAndExact()).lines())
                .filteredOn(line -> line.contains(" calls"))
                .hasSize(4)
                .allMatch(line -> line.endsWith("all calls"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "only", "upstream"})
    void firstDrainOfAJvmLosesNothingOnAFullHeap(String inbox) throws Exception {
        String[] flags = Copies.with(Heap.smallAndExact(), "-Dinbox=" + inbox);

        assertThat(OwnJvm.run(FirstDrain.class, flags).lines()).endsWith("5 calls");
    }

    @ParameterizedTest
    @ValueSource(strings = {"full", "full batch", "full timer", "closed", "spent", "failing"})
    void firstRefusalNearTheEndOfTheStackDoesNotSpoilLaterOnes(String refusal) throws Exception {
        assertThat(OwnJvm.run(FirstRefusal.class, "-Drefusal=" + refusal).lines())
                .endsWith("as before");
    }

    private static Map<String, Supplier<Mishap>> kinds() {
        Map<String, Supplier<Mishap>> kinds = ScopeMishap.all();
        kinds.putAll(MessageMishap.all());
        return kinds;
    }

    private interface Sweep {
        /** Cuts the call short at one place after another, and returns the attempts, of which the last succeeded. */
        List<Mishap> run(Supplier<Mishap> kind) throws Exception;
    }

    private static void sweepAll(Sweep sweep) throws Exception {
        for (Map.Entry<String, Supplier<Mishap>> kind : kinds().entrySet()) {
            if (!Boolean.getBoolean("cold")) {
                Mishap rehearsal = kind.getValue().get();
                rehearsal.attempt();
                rehearsal.verify();
            }
            List<Mishap> attempts = sweep.run(kind.getValue());
            try {
                attempts.forEach(Mishap::verify);
                System.out.println(kind.getKey() + ": recovered from " + (attempts.size() - 1));
            } catch (AssertionError | RuntimeException | VirtualMachineError broken) {
                System.out.println(kind.getKey() + ": "
                        + String.join(" ", broken.toString().lines().toList()) + " at " + broken.getStackTrace()[0]);
            }
        }
    }

    static final class OutOfStack {
        private static final int MOST_ATTEMPTS = 60;

        private OutOfStack() {}

        public static void main(String[] args) throws Exception {
            sweepAll(kind -> {
                Mishap[] attempts = Stream.generate(kind).limit(MOST_ATTEMPTS).toArray(Mishap[]::new);
                Stream.of(attempts).forEach(attempt -> attempt.onStack = true);
                int[] made = {0};
                StackEnd.climb(0, () -> {
                    try {
                        // Loading a class takes far more stack than the call, so the last subject may be tried often.
                        attempts[made[0] < MOST_ATTEMPTS ? made[0]++ : MOST_ATTEMPTS - 1].attempt();
                        return true;
                    } catch (StackOverflowError | HandlerException cutShort) {
                        return false;
                    }
                });
                return List.of(attempts).subList(0, made[0]);
            });
        }
    }

    static final class OutOfMemory {
        private static final int[] SPARE_BYTES = {
            0, 24, 48, 72, 96, 144, 216, 312, 480, 720, 1_200, 2_400, 9_600, 48_000
        };

        private OutOfMemory() {}

        public static void main(String[] args) throws Exception {
            Heap heap = new Heap();
            sweepAll(kind -> {
                Mishap[] attempts =
                        Stream.generate(kind).limit(SPARE_BYTES.length).toArray(Mishap[]::new);
                int made = 0;
                for (boolean fitted = false; !fitted && made < attempts.length; made++) {
                    heap.fill(SPARE_BYTES[made]);
                    try {
                        attempts[made].attempt();
                        fitted = true;
                    } catch (OutOfMemoryError | HandlerException cutShort) {
                        // The next attempt has a little more room.
                    }
                }
                heap.free();
                return List.of(attempts).subList(0, made);
            });
        }
    }

    /** The second of three handlers fills the heap and keeps it, so that not even a report can be made. */
    static final class Glutton {
        private static final Heap HEAP = new Heap();
        private static Object morsel;

        private Glutton() {}

        public static void main(String[] args) {
            for (Kind kind : Kind.values()) {
                for (int earlier : List.of(1, Ping.HOT)) {
                    System.out.println(kind + " after " + earlier + ": " + play(kind, earlier) + " calls");
                }
            }
        }

        private static String play(Kind kind, int earlier) {
            try (Bus bus = Bus.builder().capacity(1024).onError(failure -> {}).build()) {
                Recipient game = kind.open(bus);
                int[] calls = new int[3];
                game.scope().subscribe(Ping.TOPIC, m -> calls[0]++);
                game.scope().subscribe(Ping.TOPIC, m -> {
                    calls[1]++;
                    if (m.get(Ping.N) == earlier) {
                        HEAP.fill(0);
                        morsel = new Object[] {morsel, new long[1024]};
                    }
                });
                game.scope().subscribe(Ping.TOPIC, m -> {
                    calls[2]++;
                    HEAP.free();
                });
                Ping.post(bus, 0, earlier);
                game.deliver();

                Ping.post(bus, earlier, earlier + 3);
                for (int tries = 0; tries < 100 && calls[0] < earlier + 3; tries++) {
                    try {
                        game.deliver();
                    } catch (OutOfMemoryError reportedOrShared) {
                        LockSupport.parkNanos(1_000_000);
                    }
                }
                HEAP.free();
                game.deliver();
                return IntStream.of(calls).allMatch(count -> count == earlier + 3) ? "all" : Arrays.toString(calls);
            }
        }
    }

    /** No class may be left to load between the taking of a message and its handlers. */
    static final class FirstDrain {
        private FirstDrain() {}

        public static void main(String[] args) {
            String kind = System.getProperty("inbox");
            Bus bus = Bus.builder().capacity(8).build();
            Inbox inbox =
                    kind.equals("only") ? bus.inbox("game").only(Ping.TOPIC).open() : bus.openInbox("game");
            if (kind.equals("upstream")) {
                bus.inbox("later").after(inbox).open().subscribe(Ping.TOPIC, m -> {});
            }
            int[] calls = {0};
            inbox.subscribe(Ping.TOPIC, m -> calls[0]++);
            Ping.post(bus, 0, 5);
            Heap heap = new Heap();
            for (int spare = 0; spare < 20_000; spare += 24 + spare / 2) {
                heap.fill(spare);
                try {
                    inbox.drain();
                } catch (OutOfMemoryError cutShort) {
                    // The next drain has more room.
                }
            }
            heap.free();
            inbox.drain();
            System.out.println(calls[0] + " calls");
        }
    }

    /** Nothing is rehearsed here: a class or a call site that fails to initialise fails for good. */
    static final class FirstRefusal {
        private FirstRefusal() {}

        public static void main(String[] args) throws Exception {
            Bus bus = Bus.builder().capacity(2).maxCapacity(2).build();
            Inbox inbox = bus.openInbox("game");
            Batch batch = bus.newBatch(1);
            Timeline timeline = bus.newTimeline();
            Draft<Ping> spent = Ping.draft(batch, 0);
            spent.post();
            boolean scheduled = Ping.draft(bus, 0).postAfter(timeline, 1) != 0;
            Ping.post(bus, 0, 2);
            switch (System.getProperty("refusal")) {
                case "full" -> refuse(BusFullException.class, () -> bus.post(Ping.TOPIC));
                case "full batch" -> refuse(BusFullException.class, batch::flush);
                case "full timer" -> refuse(BusFullException.class, () -> timeline.advance(1));
                case "spent" -> refuse(IllegalStateException.class, spent::post);
                case "closed" -> {
                    bus.close();
                    refuse(BusClosedException.class, () -> bus.post(Ping.TOPIC));
                }
                default -> {
                    IOException failure = new IOException("no disk");
                    inbox.drain();
                    inbox.subscribe(Ping.TOPIC, m -> {
                        throw failure;
                    });
                    refuse(HandlerException.class, () -> {
                        inbox.drain();
                        bus.post(Ping.TOPIC);
                        inbox.drain();
                    });
                }
            }
            assertThat(scheduled).isTrue();
            System.out.println("as before");
        }

        private static void refuse(Class<? extends RuntimeException> expected, Runnable call) throws Exception {
            int overflows = StackEnd.climb(0, () -> {
                try {
                    call.run();
                    return false;
                } catch (StackOverflowError overflow) {
                    throw overflow;
                } catch (RuntimeException | Error other) {
                    return expected.isInstance(other) || other instanceof LinkageError;
                }
            });
            assertThat(overflows).isPositive();
            assertThatThrownBy(call::run).isExactlyInstanceOf(expected);
        }
    }
}
