package io.tickbus.aeron;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** Another JVM, and the lines that it has printed. */
final class Child implements AutoCloseable {
    static final List<String> FLAG = List.of("--add-opens", "java.base/jdk.internal.misc=ALL-UNNAMED");

    final List<String> lines = new CopyOnWriteArrayList<>();

    private final Process process;
    private final Thread reader;

    Child(List<String> flags, Class<?> main, String... arguments) throws IOException {
        this(List.of(), flags, System.getProperty("java.class.path"), main, arguments);
    }

    /** {@code launcher} is a command that runs the one after it. */
    Child(List<String> launcher, List<String> flags, String classPath, Class<?> main, String... arguments)
            throws IOException {
        List<String> command = new ArrayList<>(launcher);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx128m"));
        command.addAll(flags);
        command.addAll(List.of("-cp", classPath, main.getName()));
        command.addAll(List.of(arguments));
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        reader = new Thread(this::readLines, "child-output");
        reader.setDaemon(true);
        reader.start();
    }

    private void readLines() {
        try {
            process.inputReader(UTF_8).lines().forEach(lines::add);
        } catch (UncheckedIOException killed) {
            lines.add("(killed)");
        }
    }

    /** For a child's main method: returns when the test's JVM has ended, so that no child outlives it. */
    static void awaitParentsEnd() throws IOException {
        System.in.readAllBytes();
    }

    String awaitLine(String start) throws InterruptedException {
        Waits.until(() -> lines.stream().anyMatch(line -> line.startsWith(start)), () -> lines);
        return lines.stream().filter(line -> line.startsWith(start)).findFirst().orElseThrow();
    }

    /** Waits until it has ended, and all that it printed is read. */
    void awaitEnd() throws InterruptedException {
        reader.join();
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    void signal(String signal) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    /** Leaves it no chance to tidy up. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        try {
            process.getOutputStream().close();
            process.waitFor(10, TimeUnit.SECONDS);
        } finally {
            kill();
        }
    }
}
