package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A call that an {@link OutOfMemoryError} or a {@link StackOverflowError} may cut short, on a bus of its own. The call
 * must have taken effect whole, or else take effect when it is repeated, and the bus must work afterwards.
 */
abstract class Mishap {
    static final int MEMBERS = 20;

    final Bus bus = Bus.builder()
            .capacity(4)
            .maxCapacity(Integer.highestOneBit(2 * Ping.HOT))
            .build();
    final Inbox inbox = bus.openInbox("game");
    /** Whether it is the stack that runs out. */
    boolean onStack;

    final Handler<Pong> pongs = m -> this.calls++;
    final AnyHandler anything = m -> this.calls++;
    int calls;
    int pings;
    boolean returned;
    Runnable call;
    Runnable check;

    Mishap() {
        inbox.subscribe(Ping.TOPIC, m -> pings++);
    }

    static <M extends Mishap> Map<String, Supplier<Mishap>> makers(Supplier<M> blank, Map<String, Consumer<M>> kinds) {
        Map<String, Supplier<Mishap>> makers = new LinkedHashMap<>();
        kinds.forEach((name, prepare) -> makers.put(name, () -> {
            M mishap = blank.get();
            prepare.accept(mishap);
            return mishap;
        }));
        return makers;
    }

    void attempt() {
        call.run();
        returned = true;
    }

    void verify() {
        check.run();
        inbox.drain();
        pings = 0;
        for (int i = 0; i < 8; i++) {
            assertThat(Ping.draft(bus, i).tryPost())
                    .as("nothing holds the ring")
                    .isTrue();
            inbox.drain();
        }
        assertThat(pings).as("calls of a bystander").isEqualTo(8);
        bus.close();
    }

    void repeatIfCutShort() {
        if (!returned) {
            call.run();
        }
    }

    int callsForOnePong() {
        inbox.drain();
        calls = 0;
        bus.begin(Pong.TOPIC).to(7).post();
        inbox.drain();
        return calls;
    }
}
