package io.tickbus.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** An example in a JVM of its own, with no display. The test's timeout bounds every wait. */
final class Launched implements AutoCloseable {
    static final String CLASS_PATH = System.getProperty("java.class.path");

    private static final String WITHOUT_LIBGDX = Pattern.compile(File.pathSeparator)
            .splitAsStream(CLASS_PATH)
            .filter(entry -> !entry.contains("badlogicgames") && !entry.contains("lwjgl"))
            .collect(joining(File.pathSeparator));

    private final Path output;
    private final Process process;

    Launched(Path folder, String classPath, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1", // with no optimising compiler, no escape analysis hides an allocation
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "-cp",
                classPath,
                Main.class.getName()));
        command.addAll(arguments);
        output = Files.createTempFile(folder, "output", ".txt");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().keySet().removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY", "JAVA_TOOL_OPTIONS"));
        process = builder.start();
    }

    /** Starts it without libGDX on the class path. */
    static Launched start(Path folder, String... arguments) throws IOException {
        return new Launched(folder, WITHOUT_LIBGDX, List.of(arguments));
    }

    /** Waits for it to end with this status, and returns what it printed. */
    String exitsWith(int status) throws IOException, InterruptedException {
        try (Launched ending = this) {
            int actual = ending.process.waitFor();
            String text = Files.readString(output);
            assertThat(actual).as(text).isEqualTo(status);
            return text;
        }
    }

    void awaitOutput(String text) throws IOException, InterruptedException {
        boolean ended = false;
        while (!ended && !Files.readString(output).contains(text)) {
            ended = process.waitFor(20, TimeUnit.MILLISECONDS);
        }
        assertThat(Files.readString(output)).contains(text);
    }

    String output() throws IOException {
        return Files.readString(output);
    }

    void type(String line) throws IOException {
        process.outputWriter().append(line).append('\n').flush();
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
