package io.tickbus.examples.arena;

import io.tickbus.examples.arena.game.Speaker;
import io.tickbus.examples.arena.session.Plan;
import io.tickbus.examples.arena.session.Session;
import io.tickbus.examples.arena.session.Watcher;
import io.tickbus.examples.arena.window.Launcher;
import io.tickbus.examples.arena.window.Launcher.Role;
import io.tickbus.examples.arena.window.SoundCard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The arena's command line. */
@Command(
        name = "arena",
        sortOptions = false,
        description = "A game of 2,400 drones on five threads; --headless measures it.")
public final class ArenaCommand implements Callable<Integer> {
    private static final int HEADLESS_FRAMES = 600;

    @Option(names = "--headless", description = "Open no window: simulate, then print what was measured.")
    boolean headless;

    @Option(
            names = "--frames",
            paramLabel = "N",
            description = "Let the autopilot play N frames, then stop (600 if headless).")
    @Nullable
    Integer frames;

    @Option(names = "--screenshot", paramLabel = "FILE", description = "Save the last of those frames as a PNG.")
    @Nullable
    Path screenshot;

    @Option(names = "--seed", paramLabel = "N", description = "The seed of the game's random numbers (default 1).")
    long seed = 1;

    @Option(names = "--trace", description = "Print what the player's input brings about.")
    boolean trace;

    @Option(names = "--record", paramLabel = "FILE", description = "Record the game in a new file.")
    @Nullable
    Path record;

    @Option(names = "--inputs-only", description = "Record only the input, which makes a far smaller file.")
    boolean inputsOnly;

    @Option(names = "--keep-minutes", paramLabel = "N", description = "Keep only the last N minutes in that file.")
    @Nullable
    Integer keepMinutes;

    @Option(
            names = "--replay",
            paramLabel = "FILE",
            description = "Play a recording again, with its own seed and length. Exits 1 if the game differs.")
    @Nullable
    Path replay;

    @Option(
            names = "--from",
            paramLabel = "FRAME",
            description = "Start the replay at the last checkpoint at or before that frame.")
    @Nullable
    Integer from;

    @Option(
            names = "--timeline",
            paramLabel = "FILE",
            description = "Write the last frames as JSON that Perfetto opens.")
    @Nullable
    Path timeline;

    @Option(
            names = "--serve",
            paramLabel = "ADDRESS",
            description = "Let others watch, on 127.0.0.1:PORT or ipc:NAME. A headless game then runs in real time.")
    @Nullable
    String serve;

    @Option(
            names = "--watch",
            paramLabel = "ADDRESS",
            description = "Follow the game that is served there; with --frames, for N of its frames.")
    @Nullable
    String watch;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    @Override
    public Integer call() {
        checkOptions();
        try {
            boolean succeeded = (headless || Launcher.hasDisplay()) && (watch == null ? play() : follow(watch));
            return succeeded ? ExitCode.OK : ExitCode.SOFTWARE;
        } catch (IOException e) {
            spec.commandLine().getErr().println(e.getMessage());
            return ExitCode.SOFTWARE;
        }
    }

    private boolean play() throws IOException {
        if (headless) {
            try (Session session = new Session(plan(), Speaker.SILENT, timeline)) {
                return new Headless().run(connect(session), serve != null);
            }
        }
        try (SoundCard speaker = new SoundCard();
                Session session = new Session(plan(), speaker, timeline)) {
            return Launcher.play(connect(session), window(replay == null ? Role.PLAYER : Role.REPLAYER));
        }
    }

    private boolean follow(String address) throws IOException {
        int wanted = Objects.requireNonNullElse(frames, Plan.ENDLESS);
        try (Watcher watcher = bridging("--watch", () -> new Watcher(address, wanted))) {
            return headless ? Headless.watch(watcher) : Launcher.play(watcher, window(Role.WATCHER));
        }
    }

    private Plan plan() throws IOException {
        if (replay != null) {
            return Plan.of(replay);
        }
        int length = Objects.requireNonNullElse(frames, headless ? HEADLESS_FRAMES : Plan.ENDLESS);
        return new Plan(seed, /* autopilot= */ headless || frames != null, length);
    }

    private Session connect(Session session) throws IOException {
        String address = serve;
        if (address != null) { // first, so that a bad address leaves no file behind
            System.out.println("Started " + bridging("--serve", () -> session.serve(address)));
        }
        if (record != null) {
            session.recordTo(record, inputsOnly, Objects.requireNonNullElse(keepMinutes, 0));
        } else if (replay != null) {
            session.replayFrom(replay, Objects.requireNonNullElse(from, 0));
        }
        return session;
    }

    private Launcher.Options window(Role role) {
        return new Launcher.Options(role, /* fixedStep= */ frames != null, screenshot, trace);
    }

    /** A bridge's refusal of an address names the fix, so it needs no stack trace. */
    private <T> T bridging(String option, Supplier<T> start) {
        try {
            return start.get();
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new ParameterException(spec.commandLine(), option + ": " + e.getMessage(), e);
        }
    }

    private void checkOptions() {
        require(frames == null || frames > 0, "--frames " + frames + " is too few; give 1 or more");
        require(!headless || (screenshot == null && !trace), "--screenshot and --trace need a window; drop --headless");
        require(record == null || replay == null, "a replay cannot be recorded; drop --record or --replay");
        require(!inputsOnly || record != null, "--inputs-only needs --record FILE");
        require(keepMinutes == null || record != null, "--keep-minutes needs --record FILE");
        require(
                keepMinutes == null || keepMinutes > 0,
                "--keep-minutes " + keepMinutes + " is too few; give 1 or more");
        require(from == null || replay != null, "--from needs --replay FILE");
        require(from == null || from >= 0, "--from " + from + " is no frame; give 0 or more");
        require(
                watch == null || (record == null && replay == null && serve == null && timeline == null),
                "--watch plays no game of its own; drop --record, --replay, --serve and --timeline");
        require(
                replay == null || Files.isRegularFile(replay),
                "--replay " + replay + " is not a file; name one that --record made");
        require(
                screenshot == null || frames != null || replay != null,
                "--screenshot needs --frames N, to know when to take it");
        requireWritable("--screenshot", screenshot);
        requireWritable("--record", record);
        requireWritable("--timeline", timeline);
        require(
                timeline == null || !(isSame(timeline, record) || isSame(timeline, replay)),
                "--timeline " + timeline + " would overwrite the recording; name another file");
    }

    private static boolean isSame(Path file, @Nullable Path other) {
        return other != null
                && file.toAbsolutePath()
                        .normalize()
                        .equals(other.toAbsolutePath().normalize());
    }

    private void requireWritable(String option, @Nullable Path file) {
        if (file != null) {
            Path folder = file.toAbsolutePath().getParent();
            require(
                    folder != null && Files.isDirectory(folder) && Files.isWritable(folder) && !Files.isDirectory(file),
                    option + " " + file + " cannot be written; name a file in a folder that exists");
        }
    }

    private void require(boolean condition, String complaint) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), complaint);
        }
    }
}
