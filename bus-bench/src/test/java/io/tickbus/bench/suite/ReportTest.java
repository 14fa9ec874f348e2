package io.tickbus.bench.suite;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CaseFormat;
import com.google.gson.Gson;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
    @TempDir
    Path directory;

    @Test
    void ratiosAreTakenRoundByRoundAndJudgedByTheirMedian() throws IOException {
        String ours = "frame mix=random tickbus-topic-batch";
        save(17, entry(ours, 0, 10, 20, 40), entry("frame mix=random gdx-ai", 40, 50, 20, 100));
        save(25, entry(ours, 16, 20), entry("frame mix=random gdx-ai", 40, 90));

        assertThat(readme())
                .contains("| 3 x gdx-ai | **missed**?: 2.50 (1.00-5.00) | 20.0 to 50.0 | met: 4.50 | 20.0 to 90.0 |")
                .contains("| 2.5 x gdx-ai | not measured | | not measured | |")
                .contains("at most 0.01 | met: 0.00 | | **missed**: 16.0 | |")
                .contains(
                        "| JDK 25 | 2026-01-01 | Abacus, 2 cores, Linux | Vendor 25 | 3 turns | 1 a benchmark, with at least 4 x 1 s");
        assertThat(ImageIO.read(directory.resolve("frame.png").toFile()).getWidth())
                .isPositive();
    }

    @Test
    void aLostRowIsKeptWithItsReason() throws IOException {
        save(
                17,
                entry("fan shape=1-to-3 tickbus", 0, 10),
                entry("fan shape=1-to-3 disruptor", 0, 20),
                entry("fan shape=1-to-3 jctools", 40, 11),
                entry("fan shape=1-to-3 naive", 40, 2));
        Files.writeString(directory.resolve("reasons.properties"), "fan.disruptor=a reason.\nfan.naive=stale");

        assertThat(readme())
                .contains("| disruptor | 20.0 | 0.00 | 20.0 | **0.50** |", "| naive | 2.00 | 40.0 | 2.00 | 5.00 |")
                .contains("- Behind `disruptor`: a reason.", "**Oversubscribed**: 4 threads on 2 cores")
                .contains("- Behind `jctools`. No experiment has shown why.")
                .doesNotContain("stale");
    }

    @Test
    void aLimitIsMetByASmallFigure() throws IOException {
        save(17, entry("footprint topics=10 tickbus", 0, 64));
        save(25, entry("footprint topics=10 tickbus", 0, 130));

        assertThat(readme()).contains("at most 128 | met: 64.0 | **missed**: 130 |");
    }

    @Test
    void thePlanMeasuresEveryTarget() throws IOException {
        save(
                17,
                Plan.steps(id -> true).stream()
                        .map(step -> entry(step.id().toString(), 1, 1))
                        .toArray(Results.Entry[]::new));

        assertThat(readme()).doesNotContain("not measured");
        assertThat(Section.values())
                .allSatisfy(section ->
                        assertThat(directory.resolve(section + ".png")).exists());
    }

    @ParameterizedTest
    @CsvSource({
        "report, holds no jdk-N.json",
        "only nonsense, no benchmark matches nonsense",
        "targets nonsense, no target is named nonsense",
        "targets --turns=0, --turns is 0; give 1 or more",
        "full --rounds=0, --rounds is 0; give 1 or more"
    })
    void badInputIsRefusedWithTheFix(String arguments, String message) {
        StringWriter err = new StringWriter();
        String[] line =
                (arguments.replace(' ', '\n') + "\n--dir=" + directory).lines().toArray(String[]::new);

        assertThat(Suite.commandLine().setErr(new PrintWriter(err, true)).execute(line))
                .isEqualTo(2);
        assertThat(err.toString()).contains(message);
    }

    /** An entry of JMH's JSON with one iteration a fork, and the same figures for every counter. */
    private static Results.Entry entry(String name, double bytes, double... rounds) {
        List<String> words = List.of(name.split(" "));
        Map<String, String> parameters = new HashMap<>(Map.of("contender", words.get(words.size() - 1)));
        words.subList(1, words.size() - 1).stream()
                .map(word -> word.split("="))
                .forEach(pair -> parameters.put(pair[0], pair[1]));
        Map<String, Results.Samples> secondary = new HashMap<>();
        for (Metric metric : Metric.values()) {
            secondary.put(metric.key, metric == Metric.ALLOCATED ? samples(bytes) : samples(rounds));
        }
        return new Results.Entry(
                "a.B." + CaseFormat.LOWER_HYPHEN.to(CaseFormat.LOWER_CAMEL, words.get(0)),
                parameters,
                4,
                "1 s",
                1,
                "1 s",
                samples(rounds),
                secondary);
    }

    /** Turns that agree with the forks. */
    private static Timing timing(Results.Entry entry) {
        Case id = Case.of(entry.benchmark(), entry.params());
        List<Double> nanos = entry.primaryMetric().rawData().stream()
                .map(fork -> id.section().rankedBy().higherIsBetter() ? 1000 / fork.get(0) : fork.get(0))
                .toList();
        return new Timing(
                id,
                nanos,
                entry.secondaryMetrics().get(Metric.ALLOCATED.key).rawData().get(0));
    }

    private static Results.Samples samples(double... rounds) {
        return new Results.Samples(Arrays.stream(rounds).mapToObj(List::of).toList());
    }

    private void save(int jdk, Results.Entry... entries) throws IOException {
        Path json = Files.writeString(directory.resolve("jdk-" + jdk + ".json"), new Gson().toJson(entries));
        List<Timing> timings = Arrays.stream(entries)
                .map(ReportTest::timing)
                .filter(timing -> timing.id().section().takesTurns())
                .toList();
        Files.writeString(Results.turnsBeside(json), new Gson().toJson(new Turns.Played("3 turns", timings)));
        new Machine("2026-01-01", "Abacus", 2, "Linux", "Vendor " + jdk).saveBeside(json);
    }

    private String readme() throws IOException {
        Report.write(directory);
        return squeeze(Files.readString(directory.resolve("README.md")));
    }

    private static String squeeze(String padded) {
        return padded.replaceAll(" +", " ");
    }
}
