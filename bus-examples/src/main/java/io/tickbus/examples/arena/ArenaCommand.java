package io.tickbus.examples.arena;

import io.tickbus.examples.arena.window.Launcher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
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

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    @Override
    public Integer call() {
        require(frames == null || frames > 0, "--frames " + frames + " is too few; give 1 or more");
        require(!headless || (screenshot == null && !trace), "--screenshot and --trace need a window; drop --headless");
        if (screenshot != null) {
            require(frames != null, "--screenshot needs --frames N, to know when to take it");
            Path folder = screenshot.toAbsolutePath().getParent();
            require(
                    folder != null && Files.isDirectory(folder) && !Files.isDirectory(screenshot),
                    "--screenshot " + screenshot + " cannot be written; name a file in a folder that exists");
        }
        boolean succeeded = headless
                ? new Headless(Objects.requireNonNullElse(frames, 600)).run(seed)
                : Launcher.play(new Launcher.Options(seed, frames, screenshot, trace));
        return succeeded ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void require(boolean condition, String complaint) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), complaint);
        }
    }
}
