package io.tickbus.examples.arena.session;

import io.tickbus.aeron.Bridge;
import io.tickbus.examples.arena.game.Arena;
import io.tickbus.examples.arena.game.Autopilot;
import io.tickbus.examples.arena.game.Messages;
import io.tickbus.examples.arena.game.Messages.Elapsed;
import io.tickbus.examples.arena.game.Messages.Score;
import io.tickbus.examples.arena.game.Speaker;
import io.tickbus.examples.arena.game.Statistics;
import io.tickbus.examples.arena.game.World;
import io.tickbus.examples.arena.ui.Console;
import io.tickbus.examples.arena.ui.Controls;
import io.tickbus.examples.arena.ui.Input.KeyChanged;
import io.tickbus.examples.arena.ui.Input.Pointer;
import io.tickbus.examples.arena.ui.Input.Typed;
import io.tickbus.examples.arena.ui.Ui;
import io.tickbus.record.Divergence;
import io.tickbus.record.Recorder;
import io.tickbus.record.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * A game in this process. Everything that posts is attached here and not by the window, so a recording made with a
 * window replays without one, and the other way round.
 */
public final class Session implements Show {
    private final Plan plan;
    private final Arena arena;
    private final Ui ui;
    private @Nullable Recorder recorder;
    private @Nullable Replay replay;
    private @Nullable Bridge bridge;
    private boolean quit;

    public Session(Plan plan, Speaker speaker) {
        this.plan = plan;
        arena = new Arena(plan.seed(), speaker);
        ui = new Ui(arena.bus());
        ui.attach(arena.mainLoop());
        new Controls(arena.bus()).attach(arena.mainLoop());
        if (plan.autopilot()) {
            new Autopilot(arena.bus()).attach(arena.mainLoop());
        }
        arena.mainLoop().subscribe(Messages.QUIT, m -> quit = true);
        arena.mainLoop().subscribe(Messages.ERROR, m -> m.value().printStackTrace());
    }

    public void recordTo(Path file, boolean inputsOnly) throws IOException {
        Recorder.Builder builder = plan.noteIn(Recorder.of(arena.mainLoop()))
                // The score is an input because its worker posts it at a moment of its own.
                .inputs(KeyChanged.TOPIC, Typed.TOPIC, Pointer.TOPIC, Elapsed.TOPIC, Score.TOPIC)
                .exclude(Messages.ERROR, Console.PRINTED, Bridge.EVENTS);
        recorder = (inputsOnly ? builder.inputsOnly() : builder).start(file);
    }

    public void replayFrom(Path file) throws IOException {
        replay = Replay.start(arena.mainLoop(), file);
    }

    public Bridge serve(String address) {
        arena.mainLoop().subscribe(Bridge.EVENTS, m -> System.out.println(m.value()));
        bridge = Bridge.of(arena.bus(), "arena").send(Watcher.topics()).listen(address);
        return bridge;
    }

    public Plan plan() {
        return plan;
    }

    @Override
    public Arena loop() {
        return arena;
    }

    @Override
    public Ui ui() {
        return ui;
    }

    @Override
    public boolean isOver() {
        return quit || arena.frames() == plan.frames() || (replay != null && !replay.isPlaying());
    }

    @Override
    public boolean finish() throws IOException {
        arena.awaitWorkers();
        Statistics statistics = arena.statistics();
        System.out.printf(
                Locale.ROOT,
                "Arena: %,d drones and a player, %,d frames, seed %d%n%,d deaths, %,d of them by the player%n"
                        + "Checksum of every move: %016x%n",
                World.DRONES,
                arena.frames(),
                plan.seed(),
                statistics.deaths(),
                statistics.kills(),
                statistics.checksumOfMoves());
        Optional<Divergence> divergence = replay == null ? Optional.empty() : replay.divergence();
        divergence.ifPresent(System.out::println);
        if (recorder != null) {
            recorder.flush(); // throws if the recording stopped on the way
        }
        CloseHelper.closeAll(recorder, replay, bridge);
        return divergence.isEmpty();
    }

    @Override
    public void close() {
        CloseHelper.closeAll(recorder, replay, bridge, arena);
    }
}
