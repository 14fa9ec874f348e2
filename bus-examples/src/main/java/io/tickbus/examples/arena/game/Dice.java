package io.tickbus.examples.arena.game;

import java.io.IOException;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** The game's random numbers. The JDK's generator does not show its state, so this counts the throws. */
final class Dice implements RandomGenerator {
    private final SplittableRandom random;
    private long thrown;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    @Override
    public int nextInt() {
        thrown++;
        return random.nextInt();
    }

    @Override
    public long nextLong() {
        thrown++;
        return random.nextLong();
    }

    /** To load, it catches up by throwing, so it must be of a new game with the same seed. */
    void keepIn(Memory memory) throws IOException {
        for (long goal = memory.keep(thrown); thrown < goal; ) {
            nextLong();
        }
    }
}
