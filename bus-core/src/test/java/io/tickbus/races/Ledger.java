package io.tickbus.races;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.Scope;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Checks retained values while senders replace them. The first two senders retain every message of their numbered
 * streams, so whoever subscribes must get a recent value of each and then a gapless run. Any others retain nothing.
 */
final class Ledger {
    private static final int RETAINERS = 2;
    private static final long NONE = -1;

    private final Bus bus;
    /** The last number of each sender whose post is known to have returned. */
    private final AtomicLongArray returned;

    Ledger(Bus bus, int senders) {
        this.bus = bus;
        returned = new AtomicLongArray(senders);
        for (int sender = 0; sender < senders; sender++) {
            returned.set(sender, NONE);
        }
    }

    boolean retains(int sender) {
        return sender < RETAINERS;
    }

    void posted(int sender, long number) {
        if (retains(sender)) {
            returned.lazySet(sender, number);
        }
    }

    /** Returns the least that each value can be from now on. */
    long[] floor() {
        long[] floor = new long[returned.length()];
        Arrays.setAll(floor, returned::get);
        return floor;
    }

    /** Checks that the bus's own copies are whole, one for each sender, and not out of date. */
    void checkCopies() {
        long[] floor = floor();
        long[] values = new long[floor.length];
        Arrays.fill(values, NONE);
        for (Message<Numbered> value : bus.retained(Numbered.TOPIC)) {
            assertThat(values[(int) value.target()]).as("a second value").isEqualTo(NONE);
            values[(int) value.target()] = Numbered.read(value);
            assertThat(values[(int) value.target()]).as("a torn value").isNotEqualTo(Numbered.TORN);
        }
        for (int sender = 0; sender < floor.length; sender++) {
            assertThat(values[sender]).as("a retained value").isGreaterThanOrEqualTo(floor[sender]);
        }
    }

    /** Subscribes in a scope that starts after {@code floor} was read, and fails on an older value, a gap or a repeat. */
    static Run follow(Scope scope, long[] floor) {
        Run run = Run.fromAnywhere(floor.length);
        Handler<Numbered> notStale = message -> {
            if (Numbered.read(message) < floor[(int) message.target()]) {
                throw new AssertionError(message + " is older than " + Arrays.toString(floor));
            }
            run.onMessage(message);
        };
        scope.subscribeRetained(Numbered.TOPIC, notStale);
        return run;
    }
}
