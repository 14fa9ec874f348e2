package io.tickbus.internal.scope;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tickbus.Bus;
import io.tickbus.BusNode;
import io.tickbus.Inbox;
import io.tickbus.harness.Heap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Prints how many bytes a scope still holds after the things that it owned have closed or been disowned. */
final class OwnerChurn {
    static final int THINGS = 100_000;

    private OwnerChurn() {}

    public static void main(String[] args) {
        try (Bus bus = Bus.create()) {
            Inbox game = bus.openInbox("game");
            IntFunction<Runnable> node = id -> {
                BusNode barrel = game.own(new BusNode(bus));
                barrel.attach(game, id);
                return barrel::close;
            };
            IntFunction<Runnable> resource = id -> {
                AutoCloseable texture = game.own(() -> System.out.println(id + " was closed"));
                return () -> game.disown(texture);
            };
            Map.of("nodes", node, "resources", resource).forEach((what, make) -> {
                churn(game, make, 10); // loads the classes
                List<Long> left = churn(game, make, THINGS);
                System.out.println(left.get(0) + " bytes left by " + what + ", one at a time");
                System.out.println(left.get(1) + " bytes left by " + what + ", all at once");
            });
        }
    }

    @CanIgnoreReturnValue
    private static List<Long> churn(Inbox game, IntFunction<Runnable> make, int count) {
        long before = inUse(game);
        IntStream.range(0, count).mapToObj(make).forEach(Runnable::run);
        long between = inUse(game);
        IntStream.range(0, count).mapToObj(make).toList().forEach(Runnable::run);
        return List.of(between - before, inUse(game) - between);
    }

    private static long inUse(Inbox game) {
        game.drain();
        return Heap.inUse();
    }
}
