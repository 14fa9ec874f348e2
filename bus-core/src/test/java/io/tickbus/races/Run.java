package io.tickbus.races;

import io.tickbus.Handler;
import io.tickbus.Message;
import java.util.Arrays;

/** Checks that what one subscription gets from each sender is whole, and numbered without a gap or a repeat. */
final class Run implements Handler<Numbered> {
    private static final long ANY = -1;

    private final long[] due;
    private long count;
    private long orderHash;

    private Run(int senders, long first) {
        due = new long[senders];
        Arrays.fill(due, first);
    }

    static Run fromTheStart(int senders) {
        return new Run(senders, 0);
    }

    static Run fromAnywhere(int senders) {
        return new Run(senders, ANY);
    }

    @Override
    public void onMessage(Message<Numbered> message) {
        long number = Numbered.read(message);
        if (number == Numbered.TORN) {
            throw new AssertionError("wrong content in " + message);
        }
        int sender = (int) message.target();
        if (number != due[sender] && due[sender] != ANY) {
            throw new AssertionError("sender " + sender + "'s message " + number + " came instead of " + due[sender]);
        }
        due[sender] = number + 1;
        orderHash = 31 * orderHash + sender;
        count++;
    }

    /** Returns the number that must come next from a sender. */
    long due(int sender) {
        return due[sender];
    }

    long count() {
        return count;
    }

    /** Is equal for two runs that saw the senders interleaved in the same way. */
    long orderHash() {
        return orderHash;
    }
}
