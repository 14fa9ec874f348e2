package io.tickbus.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a program in a JVM of its own, for tests that need flags or that use up something JVM-wide. */
public final class OwnJvm {
    /** Marks the tests that use this, which mutation testing leaves out: another JVM never sees the mutant. */
    public static final String TAG = "own-jvm";

    private OwnJvm() {}

    /** Returns what the program printed. Fails, showing that, unless it ends in time and with status 0. */
    @CanIgnoreReturnValue
    public static String run(Class<?> program, String... flags) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-XX:+UseSerialGC");
        for (String property : List.of(Generation.PROPERTY, "tickbus.test.patience")) {
            if (System.getProperty(property) != null) {
                command.add("-D" + property + "=" + System.getProperty(property));
            }
        }
        command.addAll(List.of(flags)); // the last setting of a property counts
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), program.getName()));

        // Not into a file, which Windows may still hold for the process when that has ended.
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Thread reader = new Threads().newThread(() -> copy(process, printed));
        reader.start();
        try {
            boolean ended = process.waitFor(2 * Waits.PATIENCE_SECONDS, SECONDS);
            if (ended) {
                reader.join();
            }
            String output = printed.toString(UTF_8);
            assertThat(ended).as("ended in time, after printing:%n%s", output).isTrue();
            assertThat(process.exitValue())
                    .as("status, after printing:%n%s", output)
                    .isZero();
            return output;
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    private static void copy(Process process, ByteArrayOutputStream printed) {
        try {
            process.getInputStream().transferTo(printed);
        } catch (IOException killed) {
            // The test has failed already.
        }
    }
}
