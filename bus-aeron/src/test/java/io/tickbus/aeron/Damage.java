package io.tickbus.aeron;

import java.util.Arrays;
import java.util.Random;

/** The ways in which the fuzzers spoil a frame. */
public final class Damage {
    private Damage() {}

    public static byte[] of(byte[] frame, Random random) {
        byte[] copy = frame.clone();
        int at = random.nextInt(copy.length);
        switch (random.nextInt(6)) {
            case 0 -> copy = Arrays.copyOf(copy, at);
            case 1 -> copy[at] ^= (byte) (1 << random.nextInt(8));
            case 2 -> copy[at] = (byte) random.nextInt();
            case 3 -> Arrays.fill(copy, at, Math.min(copy.length, at + 1 + random.nextInt(9)), (byte) 0xff);
            case 4 -> System.arraycopy(frame, at, copy, 0, frame.length - at);
            default -> random.nextBytes(copy);
        }
        return copy;
    }
}
