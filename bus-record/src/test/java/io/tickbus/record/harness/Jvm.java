package io.tickbus.record.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a class of the tests in another JVM, with a heap of 64 MB. */
public final class Jvm {
    private Jvm() {}

    public record Outcome(int status, String output) {}

    public static List<String> command(Class<?> main, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:TieredStopAtLevel=" + Integer.getInteger("tickbus.test.jit", 1),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        List.of(arguments).forEach(argument -> command.add(argument.toString()));
        return command;
    }

    public static Outcome run(Class<?> main, Object... arguments) throws IOException, InterruptedException {
        return run(command(main, arguments));
    }

    public static Outcome run(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try {
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Outcome(process.waitFor(), output.replace("\r\n", "\n"));
        } finally {
            process.destroyForcibly();
        }
    }
}
