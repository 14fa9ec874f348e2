package io.tickbus.internal.classes;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class FamilyRaceTest extends BusFixture {
    private static final int ROUNDS = 300;

    private sealed interface Numbered {
        long number();
    }

    private record First(long number) implements Numbered {}

    private record Second(long number) implements Numbered {}

    private record Third(long number) implements Numbered {}

    @Test
    void familyThatComesAndGoesBesideADrainHearsARunWithNoGap() throws Exception {
        Inbox main = bus.openInbox("main");
        AtomicBoolean done = new AtomicBoolean();
        Background<Boolean> loop = Background.run(() -> {
            for (long n = 0; !done.get(); n += 3) {
                List.of(new First(n), new Second(n + 1), new Third(n + 2)).forEach(bus::post);
                main.drain();
            }
        });
        try {
            for (int round = 0; round < ROUNDS; round++) {
                CountDownLatch hearing = new CountDownLatch(4);
                long[] last = {-1};
                Scope scope = main.newScope();
                Subscription family = scope.on(Numbered.class, event -> {
                    if (last[0] >= 0 && event.number() != last[0] + 1) {
                        heard.add(event + " after " + last[0]);
                    }
                    last[0] = event.number();
                    hearing.countDown();
                });
                hearing.await();
                if (round % 2 == 0) {
                    family.close();
                }
                scope.close();
            }
        } finally {
            done.set(true);
            loop.join();
        }

        assertThat(heard).as("gaps").isEmpty();
    }
}
