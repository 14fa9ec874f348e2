package io.tickbus.harness;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;

/** Makes a call at the very end of the stack, and again with a little more room each time, until it fits. */
public final class StackEnd {
    private final BooleanSupplier attempt;
    private boolean done;
    private int overflows;

    private StackEnd(BooleanSupplier attempt) {
        this.attempt = attempt;
    }

    /**
     * Repeats {@code attempt} until it returns true or the stack is empty, and returns how often it overflowed.
     *
     * @param shift frames of another size to begin with, so that the stack ends at another offset
     */
    @CanIgnoreReturnValue
    public static int climb(int shift, BooleanSupplier attempt) throws Exception {
        StackEnd end = new StackEnd(attempt);
        FutureTask<Long> task = new FutureTask<>(() -> end.shift(shift));
        Thread diver = new Thread(null, task, "diver", 256 * 1024);
        diver.setDaemon(true);
        diver.start();
        task.get();
        return end.overflows;
    }

    private long shift(long frames) {
        if (frames == 0) {
            dive();
            return 0;
        }
        return shift(frames - 1) + frames;
    }

    @SuppressWarnings("InfiniteRecursion") // the overflow is the point
    private void dive() {
        try {
            dive();
        } catch (StackOverflowError expected) {
            // This is the end of the stack. Each frame on the way back has a little more room for its attempt.
        }
        if (!done) {
            try {
                done = attempt.getAsBoolean();
            } catch (StackOverflowError overflow) {
                overflows++;
            }
        }
    }
}
