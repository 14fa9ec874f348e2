package io.tickbus.internal.deliver.compiled;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.harness.CapturedLog;
import io.tickbus.harness.FreshLibrary;
import io.tickbus.harness.Generation;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The plain path is chosen by itself wherever a class cannot be generated, and delivers the same. */
class PlainPathTest {
    enum Template {
        INTACT,
        REMOVED,
        UNREADABLE,
        REFUSED_BY_THE_JVM;

        InputStream open(InputStream intact) {
            return switch (this) {
                case INTACT -> intact;
                case REMOVED -> null;
                case UNREADABLE -> new PipedInputStream(); // not connected, so reading it throws
                case REFUSED_BY_THE_JVM -> new ByteArrayInputStream(new byte[] {'d', 'e', 'x', '\n'});
            };
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyMessageArrivesWhateverHasBecomeOfTheTemplate(Template template) throws Exception {
        FreshLibrary library = new FreshLibrary() {
            @Override
            public InputStream getResourceAsStream(String file) {
                InputStream intact = super.getResourceAsStream(file);
                return file.endsWith("/UnrolledRunner.class") ? template.open(intact) : intact;
            }
        };

        try (CapturedLog log = new CapturedLog()) {
            Supplier<String> game = library.instantiate(Game.class);

            boolean generates = template == Template.INTACT && Generation.BUSY_AFTER > 0;
            assertThat(game.get()).isEqualTo("in order: true, generated: " + generates);
            assertThat(log.records).isEmpty();
        }
    }

    @Test
    void everyMessageArrivesWithThisWholePackageGone() throws Exception {
        FreshLibrary library = new FreshLibrary() {
            @Override
            public InputStream getResourceAsStream(String file) {
                boolean gone = file.contains("/deliver/compiled/") && !file.contains("PlainPathTest");
                return gone ? null : super.getResourceAsStream(file);
            }
        };

        Supplier<String> game = library.instantiate(Game.class);

        assertThat(game.get()).isEqualTo("in order: true, generated: false");
    }

    @Test
    @Tag(OwnJvm.TAG)
    void propertyThatTheSuiteReliesOnTurnsGenerationOff() throws Exception {
        assertThat(OwnJvm.run(Game.class, Generation.after(0))).contains("in order: true, generated: false");
    }

    public static final class Game implements Supplier<String> {
        private boolean generated;

        public static void main(String[] args) {
            System.out.println(new Game().get());
        }

        @Override
        public String get() {
            try (Bus bus = Bus.create()) {
                Inbox inbox = bus.openInbox("game");
                List<Integer> heard = Ping.heardBy(inbox);
                inbox.subscribe(
                        Ping.TOPIC, m -> generated |= Generation.caller().isPresent());
                for (int frame = 0; frame < 3; frame++) {
                    Ping.post(bus, frame * Ping.HOT, (frame + 1) * Ping.HOT);
                    inbox.drain();
                }
                return "in order: " + heard.equals(Ping.range(0, 3 * Ping.HOT)) + ", generated: " + generated;
            }
        }
    }
}
