package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.tickbus.harness.Heap;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a game does again and again leaves the heap as it was. */
@Tag(OwnJvm.TAG)
class SteadyStateTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @Test
    void eachCaseStaysWithinItsBytes() throws Exception {
        assertThat(OwnJvm.run(Cases.class, "-XX:TieredStopAtLevel=1", "-Xmx512m")
                        .lines())
                .hasSize(11)
                .allMatch(line -> line.endsWith(": within"));
    }

    static final class Cases {
        private final Bus bus = Bus.create();
        private final Inbox game = bus.openInbox("game");

        private Cases() {}

        public static void main(String[] args) {
            check("1,000 paused listeners keep 4,000 messages", 2_000_000, Cases::manyKeepers);
            check("the same, with a veto between them and another", 2_000_000, Cases::manyKeepersBelowAVeto);
            check("catch-ups beside a long pause", 100_000, cases -> cases.catchUpsBesideAPause(0));
            check("the same, with a message each frame", 500_000, cases -> cases.catchUpsBesideAPause(1));
            check("from-now scopes with a backlog", 100_000, cases -> cases.fromNow(cases.game, true));
            check("from-now scopes with no message", 100_000, cases -> cases.fromNow(cases.game, false));
            check("from-now scopes of an idle only inbox", 100_000, cases -> cases.fromNow(cases.saver(), true));
            check("short pauses beside a long one", 500_000, Cases::stuns);
            check("retained traffic behind a kept message", 100_000, Cases::stateBehindAKeptOne);
            check("catch-ups that are never drained", 100_000, Cases::undrainedCatchUps);
            check("garbage of an only inbox's second peak", 1_000, Cases::peaks);
        }

        private static void check(String name, long most, ToLongFunction<Cases> bytes) {
            Cases cases = new Cases();
            long used = bytes.applyAsLong(cases);
            cases.bus.close();
            System.out.println(name + ": " + (used <= most ? "within" : used + " bytes"));
        }

        private static long growth(Runnable work) {
            long before = Heap.inUse();
            work.run();
            return Heap.inUse() - before;
        }

        /** Returns by how much the heap grows in a second spell of frames. */
        private static long growthOnceWarm(int frames, IntConsumer frame) {
            IntStream.range(0, frames).forEach(frame);
            return growth(() -> IntStream.range(frames, 2 * frames).forEach(frame));
        }

        private Inbox saver() {
            return bus.inbox("saver").only(Pong.TOPIC).open();
        }

        private Scope paused(Topic<?> topic) {
            Scope scope = game.newScope();
            scope.subscribe(topic, m -> {});
            scope.pause();
            return scope;
        }

        private long manyKeepers() {
            IntStream.range(0, 1_000).forEach(i -> paused(Ping.TOPIC));
            return growth(() -> {
                Ping.post(bus, 0, 4_000);
                game.drain();
            });
        }

        private long manyKeepersBelowAVeto() {
            Scope first = game.newScope(10);
            first.subscribe(Ping.TOPIC, m -> {});
            first.pause();
            game.newScope(5).subscribe(Ping.TOPIC, m -> {
                if (m.get(Ping.N) % 2 == 0) {
                    m.consume();
                }
            });
            return manyKeepers();
        }

        private long catchUpsBesideAPause(int posts) {
            paused(Pong.TOPIC);
            bus.begin(Pong.TOPIC).retain().post();
            return growthOnceWarm(1_000, frame -> {
                try (Scope hud = game.newScope()) {
                    IntStream.range(0, 20).forEach(i -> hud.subscribeRetained(Pong.TOPIC, m -> {}));
                    Ping.post(bus, 0, posts);
                    game.drain();
                }
            });
        }

        private long fromNow(Inbox inbox, boolean posts) {
            Scope[] levels = new Scope[100];
            Arrays.setAll(levels, i -> inbox.newScope());
            return growthOnceWarm(1_000, frame -> {
                Ping.post(bus, 0, posts ? 1 : 0);
                for (int i = 0; i < levels.length; i++) {
                    levels[i].close();
                    levels[i] = inbox.newScopeFromNow();
                }
                game.drain();
                inbox.drain();
            });
        }

        /** One of the two is always paused, so there is never a moment at which nothing recent is kept. */
        private long stuns() {
            paused(Pong.TOPIC);
            bus.post(Pong.TOPIC);
            List<Scope> orcs = List.of(paused(Ping.TOPIC), paused(Ping.TOPIC));
            return growthOnceWarm(10_000, frame -> {
                orcs.get(frame % 2).pause();
                orcs.get(1 - frame % 2).resume();
                Ping.post(bus, 0, 3);
                game.drain();
            });
        }

        private long stateBehindAKeptOne() {
            paused(Pong.TOPIC);
            bus.post(Pong.TOPIC);
            return growthOnceWarm(30_000, frame -> {
                Ping.draft(bus, frame).to(frame % 10).retain().post();
                game.drain();
            });
        }

        private long undrainedCatchUps() {
            game.subscribeRetained(Pong.TOPIC, m -> {});
            Subscription[] two = {
                game.subscribeRetained(Ping.TOPIC, m -> {}), game.subscribeRetained(Ping.TOPIC, m -> {})
            };
            return growthOnceWarm(10_000, frame -> {
                two[frame % 2].close();
                two[frame % 2] = game.subscribeRetained(Ping.TOPIC, m -> {});
            });
        }

        private long peaks() {
            Inbox saver = saver();
            long allocated = 0;
            for (int peak = 0; peak < 4; peak++) {
                long before = THREADS.getCurrentThreadAllocatedBytes();
                for (int n = 0; n < 20_000; n++) {
                    bus.post(Pong.TOPIC);
                    game.drain();
                }
                saver.drain();
                allocated += peak == 0 ? 0 : THREADS.getCurrentThreadAllocatedBytes() - before;
            }
            return allocated;
        }
    }
}
