package io.tickbus.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.aeron.Bridge;
import io.tickbus.examples.arena.game.Arena;
import io.tickbus.examples.arena.game.Messages;
import io.tickbus.examples.arena.game.Messages.Moved;
import io.tickbus.examples.arena.game.Speaker;
import io.tickbus.examples.arena.session.Plan;
import io.tickbus.examples.arena.session.Session;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The game and its watcher are always two processes. */
@Timeout(180)
class ArenaWatchTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWatcherJoinsLateLeavesAndComesBack(boolean udp) throws Exception {
        String address = address(udp);
        try (Launched game = Launched.start(folder, "arena", "--headless", "--serve", address, "--frames", "20000")) {
            game.awaitOutput(address);
            for (int visit = 0; visit < 2; visit++) {
                String seen = Launched.start(folder, "arena", "--headless", "--watch", address, "--frames", "20")
                        .exitsWith(0);

                assertThat(seen).containsPattern("Watched \\d{2,} frames and [\\d,]{6,} moves, up to level 1 ");
                game.awaitOutput("LEFT");
            }
        }
    }

    @Test
    void aLateWatcherGetsTheStateAndThenEveryMoveUntilTheGameEnds() throws Exception {
        String address = address(false);
        try (Session session = new Session(new Plan(1, true, Plan.ENDLESS), Speaker.SILENT)) {
            Arena arena = session.loop();
            Bridge bridge = session.serve(address);
            arena.bus().post(Messages.RESTART);
            play(arena, 100);
            long movesBefore = arena.statistics().count(Moved.TOPIC);

            try (Launched watcher = Launched.start(folder, "arena", "--headless", "--watch", address)) {
                assertThat(bridge.awaitPeers(1, 2, TimeUnit.MINUTES)).isTrue();
                play(arena, 30);
                assertThat(session.finish()).isTrue();

                assertThat(watcher.exitsWith(0))
                        .contains(String.format(
                                Locale.ROOT,
                                "Watched 30 frames and %,d moves, up to level 2 and %d kills",
                                arena.statistics().count(Moved.TOPIC) - movesBefore,
                                arena.statistics().kills()));
            }
        }
    }

    private static void play(Arena arena, int frames) {
        for (int frame = 0; frame < frames; frame++) {
            arena.frame(Arena.FRAME_MICROS);
        }
        arena.awaitWorkers();
    }

    private static String address(boolean udp) throws IOException {
        if (!udp) {
            return "ipc:arena-test-" + ProcessHandle.current().pid() + "-" + System.nanoTime();
        }
        try (DatagramSocket free = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            return "127.0.0.1:" + free.getLocalPort();
        }
    }
}
