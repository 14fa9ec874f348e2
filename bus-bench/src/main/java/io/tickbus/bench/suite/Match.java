package io.tickbus.bench.suite;

import com.google.common.collect.Lists;
import com.google.gson.Gson;
import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The contenders of one scenario, taking turns in this JVM. {@link Turns} starts it. */
record Match(List<Case> cases, int warmups, int turns, int millis) {
    /** A warm-up is cut off at this many times its fewest turns. */
    static final int LONGEST_WARM_UP = 3;

    /** Before that, it goes on until the JIT has worked for less than this share of two rounds running. */
    private static final double QUIET_JIT = 0.03;

    /** With hundreds of topics, each handler needs this many times as long to be compiled. */
    private static final int MANY_CLASSES = 10;

    /** Reads a match from the file that it is given, and leaves the timings in its place. */
    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Path file = Path.of(args[0]);
        Gson gson = new Gson();
        Files.writeString(
                file,
                gson.toJson(gson.fromJson(Files.readString(file), Match.class).play()));
    }

    List<Timing> play() throws IOException, ReflectiveOperationException {
        List<Player> players = new ArrayList<>();
        for (Plan.Step step : Plan.steps(cases::contains)) {
            players.add(new Player(step));
        }
        long nanos = TimeUnit.MILLISECONDS.toNanos(millis);
        System.gc(); // as in a game that has run for a while, what was set up is old and compact
        warmUp(players, nanos);
        for (int round = 0; round < turns; round++) {
            for (Player player : round % 2 == 0 ? players : Lists.reverse(players)) {
                player.timing.add(player.play(nanos));
            }
        }
        for (Player player : players) {
            player.finish();
        }
        return players.stream().map(player -> player.timing).toList();
    }

    private void warmUp(List<Player> players, long nanos) throws ReflectiveOperationException {
        CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
        int quietRounds = 0;
        int warmups = cases.get(0).section() == Section.MANY_TOPICS ? MANY_CLASSES * this.warmups : this.warmups;
        // There is no telling when another process's JIT is done.
        int fewest = cases.get(0).section().spansProcesses() ? LONGEST_WARM_UP * warmups : warmups;
        for (int round = 0; round < fewest || (quietRounds < 2 && round < LONGEST_WARM_UP * warmups); round++) {
            long before = jit.getTotalCompilationTime();
            for (Player player : players) {
                // Where one burst of messages outlasts a turn, a slow contender would otherwise hold up the whole run.
                if (fewest > warmups || player.nanosPlayed() < 2L * LONGEST_WARM_UP * warmups * nanos) {
                    player.play(nanos);
                }
            }
            boolean quiet = jit.getTotalCompilationTime() - before < QUIET_JIT * millis * players.size();
            quietRounds = quiet ? quietRounds + 1 : 0;
        }
    }
}
