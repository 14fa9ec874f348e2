package io.tickbus.bench.suite;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** Where and when a run was made, which JMH's JSON leaves out. */
record Machine(String date, String cpu, int cores, String os, String jdk) {
    private static final Gson GSON = new GsonBuilder().setPrettyPrinting().create();

    static Machine current() throws IOException {
        return new Machine(
                LocalDate.now(ZoneOffset.UTC).toString(),
                cpuName(),
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name") + " " + System.getProperty("os.arch"),
                System.getProperty("java.vendor") + " " + System.getProperty("java.version"));
    }

    static Machine beside(Path results) throws IOException {
        return GSON.fromJson(Files.readString(file(results)), Machine.class);
    }

    void saveBeside(Path results) throws IOException {
        Files.writeString(file(results), GSON.toJson(this) + "\n");
    }

    private static Path file(Path results) {
        return results.resolveSibling("machine-" + results.getFileName());
    }

    private static String cpuName() throws IOException {
        Path linux = Path.of("/proc/cpuinfo");
        String elsewhere = System.getenv().getOrDefault("PROCESSOR_IDENTIFIER", System.getProperty("os.arch"));
        if (!Files.isReadable(linux)) {
            return elsewhere;
        }
        return Files.readAllLines(linux).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(elsewhere);
    }
}
