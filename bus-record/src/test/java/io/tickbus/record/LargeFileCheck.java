package io.tickbus.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.record.harness.Jvm;
import io.tickbus.record.harness.Topics;
import io.tickbus.record.harness.Topics.Count;
import io.tickbus.record.harness.Topics.Every;
import io.tickbus.record.harness.Topics.Press;
import io.tickbus.record.internal.command.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A file of more than 2 GB, written and read by JVMs with 64 MB of heap. The profile "large" runs it. */
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class LargeFileCheck {
    private static final int FRAMES = 68_000;
    private static final int MESSAGES = 1000;

    static final class Write {
        public static void main(String[] arguments) throws IOException {
            try (Bus bus = Bus.create()) {
                Inbox main = bus.inbox("main").open();
                try (Recorder recorder = Recorder.of(main).start(Path.of(arguments[0]))) {
                    for (int frame = 0; frame < FRAMES; frame++) {
                        for (int entity = 0; entity < MESSAGES; entity++) {
                            bus.begin(Every.TOPIC)
                                    .to(entity)
                                    .set(Every.INT, Integer.MIN_VALUE + frame)
                                    .set(Every.LONG, Long.MIN_VALUE)
                                    .set(Every.DOUBLE, entity)
                                    .set(Every.BOOLEAN, true)
                                    .post();
                            if (entity % 500 == 0) {
                                bus.begin(Count.TOPIC).to((long) entity << 40).post();
                            }
                        }
                        if (frame % 1000 == 0) {
                            bus.begin(Press.TOPIC)
                                    .set(Press.CODE, frame)
                                    .retain()
                                    .post();
                        }
                        main.drain();
                        if (frame % 100 == 0) {
                            recorder.flush(); // no game posts this fast
                        }
                    }
                }
            }
        }
    }

    static final class Read {
        public static void main(String[] arguments) throws IOException {
            Topics.declare();
            try (Bus bus = Bus.create();
                    Recording recording = Recording.open(Path.of(arguments[0]))) {
                Inbox viewer = bus.inbox("viewer").open();
                long[] heard = {0, 0};
                viewer.subscribe(Every.TOPIC, every -> {
                    heard[0]++;
                    heard[1] = (long) every.get(Every.INT) - Integer.MIN_VALUE;
                });
                while (recording.playFrame(bus)) {
                    viewer.drain();
                }
                System.out.println(heard[0] + " messages");
                for (int frame : new int[] {FRAMES - 1, 12_345}) {
                    recording.seek(frame);
                    recording.playFrame(bus);
                    viewer.drain();
                    System.out.println(heard[1] + " " + bus.retained(Press.TOPIC));
                }
            }
        }
    }

    @Test
    void itIsReadSoughtAndDumped(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("large.tbr");
        assertThat(Jvm.run(Write.class, file)).isEqualTo(new Jvm.Outcome(0, ""));
        assertThat(Files.size(file)).isGreaterThan(1L << 31);

        assertThat(Jvm.run(Read.class, file).output())
                .isEqualTo("68000000 messages\n67999 [key{code=67000}]\n12345 [key{code=12000}]\n");

        Process dump = new ProcessBuilder(Jvm.command(Main.class, "dump", file))
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(dump.inputReader(UTF_8).lines().count()).isEqualTo((MESSAGES + 2L) * FRAMES + FRAMES / 1000);
            assertThat(dump.waitFor()).isZero();
        } finally {
            dump.destroyForcibly();
        }
    }
}
