package io.tickbus.races;

import io.tickbus.Bus;
import io.tickbus.Subscription;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;

/**
 * The operations that Lincheck interleaves. Each must seem to happen at one instant: the results of a concurrent run,
 * exceptions included, must be those of some run of the same calls on one thread.
 */
@Param(name = "number", gen = IntGen.class, conf = "1:8")
public abstract class TinyBus {
    final Bus bus;
    final Tap main;

    private Tap late;

    TinyBus(int capacity, int maxCapacity) {
        bus = Bus.builder().capacity(capacity).maxCapacity(maxCapacity).build();
        main = Tap.listening(bus, "main");
    }

    @Operation
    public void post(@Param(name = "number") int number) {
        Numbered.begin(bus, number).post();
    }

    /** Takes one message, since a longer drain rightly interleaves with the other operations. */
    @Operation(nonParallelGroup = "main")
    public String take() {
        return main.drain(1);
    }

    /** For written scenarios, where no post follows a message that it takes. */
    public String takeRest() {
        return main.drain();
    }

    /** For written scenarios: it ends subscriptions one by one, so it is not one instant to every operation. */
    public void closeMain() {
        main.close();
    }

    @Operation(nonParallelGroup = "late")
    public void open() {
        if (late == null) {
            late = Tap.listening(bus, "late");
        }
    }

    @Operation(nonParallelGroup = "late")
    public String takeLate() {
        return late == null ? "not open" : late.drain(1);
    }

    @Operation(nonParallelGroup = "late")
    public void closeLate() {
        if (late != null) {
            late.close();
            late = null;
        }
    }

    @Operation
    public void close() {
        bus.close();
    }

    /** Two slots, which wrap and fill. */
    public static final class Fixed extends TinyBus {
        public Fixed() {
            super(2, 2);
        }

        @Operation
        public boolean tryPost(@Param(name = "number") int number) {
            return Numbered.begin(bus, number).tryPost();
        }

        @Operation
        public boolean tryPostPair(@Param(name = "number") int number) {
            return Numbered.pair(bus, number).tryFlush();
        }

        @Operation
        public boolean tryPostRun(@Param(name = "number") int number) {
            return Numbered.fillRun(bus.newBatch(Numbered.TOPIC, 2), number).tryFlush();
        }
    }

    /** A retained value, which a late inbox catches up on. */
    public static final class Retaining extends TinyBus {
        private Tap catching;

        public Retaining() {
            super(2, 64);
        }

        @Operation
        public void retain(@Param(name = "number") int number) {
            Numbered.begin(bus, number).retain().post();
        }

        @Operation
        public void forget() {
            bus.forget(Numbered.TOPIC);
        }

        @Operation
        public String retained() {
            return Tap.retained(bus);
        }

        @Operation(nonParallelGroup = "catching")
        public void openRetained() {
            if (catching == null) {
                catching = new Tap(bus, "catching");
                catching.subscribeRetained();
            }
        }

        @Operation(nonParallelGroup = "catching")
        public String takeRetained() {
            return catching == null ? "not open" : catching.drain(1);
        }
    }

    /** An inbox that takes one topic, and one that comes after it and after the main one. */
    public static final class Staged extends TinyBus {
        private final Tap only =
                Tap.listening(bus.inbox("only").only(Numbered.TOPIC).open());
        private final Tap last = Tap.listening(
                bus.inbox("last").after(main.inbox()).after(only.inbox()).open());

        public Staged() {
            super(2, 64);
        }

        @Operation
        public void postRun(@Param(name = "number") int number) {
            Numbered.fillRun(bus.newBatch(Numbered.TOPIC, 2), number).flush();
        }

        @Operation
        public void postOther() {
            bus.post(Numbered.OTHER);
        }

        @Operation(nonParallelGroup = "only")
        public String takeOnly() {
            return only.drain(1);
        }

        @Operation(nonParallelGroup = "last")
        public String takeLast() {
            return last.drain(1);
        }

        /** For written scenarios, as {@link #closeMain}. */
        public void closeOnly() {
            only.close();
        }

        /** For written scenarios, where at most one post races with it. */
        public String settle() {
            return only.settle(bus, main.inbox());
        }
    }

    /** One slot at first, and never full. */
    public static final class Growing extends TinyBus {
        private Subscription second;

        public Growing() {
            super(1, 64);
        }

        /** Hides the answer of {@code tryPost}, since racing calls may overshoot the capacity of a grown ring. */
        @Operation
        public void tryThenPost(@Param(name = "number") int number) {
            if (!Numbered.begin(bus, number).tryPost()) {
                post(number);
            }
        }

        @Operation(nonParallelGroup = "second")
        public void subscribe() {
            if (second == null) {
                second = main.subscribe();
            }
        }

        @Operation(nonParallelGroup = "second")
        public void unsubscribe() {
            if (second != null) {
                second.close();
                second = null;
            }
        }
    }
}
