package io.tickbus.bench.bridge;

import io.tickbus.bench.Checksum;
import io.tickbus.bench.Garbage;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.agrona.CloseHelper;

/**
 * A peer in the other process. It adds up what it gets, and answers questions, which are messages with a negative
 * entity.
 */
public final class FarEnd implements End.Sink {
    static final long CHECKSUM = -1;
    static final long ALLOCATED = -2;

    /** After so long with no message it naps, since another contender has its turn. */
    private static final long RESTING = TimeUnit.MILLISECONDS.toNanos(10);

    private static volatile boolean ended;

    private final boolean speaksForTheProcess;
    private long checksum;
    private long question;
    private boolean heard = true;
    private long heardAt;

    private FarEnd(boolean speaksForTheProcess) {
        this.speaksForTheProcess = speaksForTheProcess;
    }

    /** Takes the contender, the address, the directory and the number of peers. It ends when its standard input does. */
    public static void main(String[] arguments) {
        Thread watcher = new Thread(FarEnd::awaitEnd);
        watcher.setDaemon(true);
        watcher.start();
        FarEnd[] peers = new FarEnd[Integer.parseInt(arguments[3])];
        End[] ends = new End[peers.length];
        Arrays.setAll(peers, peer -> new FarEnd(peer == 0));
        Arrays.setAll(ends, peer -> End.open(arguments[0], arguments[1], arguments[2], "far " + peer, peers[peer]));
        while (!ended) {
            int work = 0;
            for (int peer = 0; peer < peers.length; peer++) {
                work += peers[peer].serve(ends[peer]);
            }
            if (work == 0) {
                peers[0].idle();
            }
        }
        CloseHelper.closeAll(ends);
    }

    /** Goes by messages, since a driver has work of its own even when none comes. */
    private void idle() {
        long now = System.nanoTime();
        heardAt = heard ? now : heardAt;
        heard = false;
        if (now - heardAt > RESTING) {
            LockSupport.parkNanos(RESTING / 10);
        } else {
            Thread.yield();
        }
    }

    /** Returns more than 0 if there was something to do. */
    private int serve(End end) {
        int work = end.poll();
        if (question != 0) {
            end.send(question == CHECKSUM ? checksum : speaksForTheProcess ? Garbage.ofAllThreads() : 0);
            end.flush();
            question = 0;
        }
        return work;
    }

    @Override
    public void take(long entity, float x, float y, float z) {
        heard = true;
        if (entity < 0) {
            question = entity;
        } else {
            checksum += Checksum.of(entity, x, y, z);
        }
    }

    private static void awaitEnd() {
        try {
            System.in.readAllBytes();
        } catch (IOException parentDied) {
            // That ends it as well.
        }
        ended = true;
    }
}
