package io.tickbus.bench.bridge;

import io.tickbus.bench.Checksum;
import io.tickbus.bench.Garbage;
import java.io.IOException;

/** The other process. It adds up what it gets, and answers questions, which are messages with a negative entity. */
public final class FarEnd implements End.Sink {
    static final long CHECKSUM = -1;
    static final long ALLOCATED = -2;

    private long checksum;
    private long question;
    private volatile boolean ended;

    private FarEnd() {}

    /** Takes the contender, the address and the directory. It ends when its standard input does. */
    public static void main(String[] arguments) {
        FarEnd far = new FarEnd();
        Thread watcher = new Thread(far::awaitEnd);
        watcher.setDaemon(true);
        watcher.start();
        try (End end = End.open(arguments[0], arguments[1], arguments[2], false, far)) {
            while (!far.ended) {
                far.serve(end);
            }
        }
    }

    private void serve(End end) {
        if (end.poll() == 0) {
            Thread.yield();
        } else if (question != 0) {
            end.send(question == CHECKSUM ? checksum : Garbage.ofAllThreads(), 0, 0, 0);
            end.flush();
            question = 0;
        }
    }

    @Override
    public void take(long entity, float x, float y, float z) {
        if (entity < 0) {
            question = entity;
        } else {
            checksum += Checksum.of(entity, x, y, z);
        }
    }

    private void awaitEnd() {
        try {
            System.in.readAllBytes();
        } catch (IOException parentDied) {
            // That ends it as well.
        }
        ended = true;
    }
}
