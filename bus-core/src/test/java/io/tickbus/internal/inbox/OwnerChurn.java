package io.tickbus.internal.inbox;

import io.tickbus.Bus;
import io.tickbus.BusNode;
import io.tickbus.Inbox;
import io.tickbus.harness.Heap;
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
                make.apply(0).run();
                long before = inUse(game);
                IntStream.range(0, THINGS).mapToObj(make).forEach(Runnable::run);
                System.out.println(inUse(game) - before + " bytes left by " + what + ", one at a time");
                before = inUse(game);
                IntStream.range(0, THINGS).mapToObj(make).toList().forEach(Runnable::run);
                System.out.println(inUse(game) - before + " bytes left by " + what + ", all at once");
            });
        }
    }

    private static long inUse(Inbox game) {
        game.drain();
        return Heap.inUse();
    }
}
