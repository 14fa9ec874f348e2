package io.tickbus.examples.arena.session;

import io.tickbus.aeron.Bridge;
import io.tickbus.examples.arena.game.Arena;
import io.tickbus.examples.arena.game.Autopilot;
import io.tickbus.examples.arena.game.Memory;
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
import io.tickbus.record.Trace;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * A game in this process. Everything that posts is attached here and not by the window, so a recording made with a
 * window replays without one, and the other way round.
 */
public final class Session implements Show {
    /** Of the time that the frames are given. */
    private static final int CHECKPOINTS_A_MINUTE = 2;

    private static final long CHECKPOINT_MICROS = TimeUnit.MINUTES.toMicros(1) / CHECKPOINTS_A_MINUTE;

    /** Some three frames, since every message shows on five threads. */
    private static final int TRACED_MESSAGES = 8192;

    private final Plan plan;
    private final @Nullable Path timeline;
    private final Arena arena;
    private final Ui ui;
    private final Controls controls;
    private @Nullable Recorder recorder;
    private @Nullable Replay replay;
    private @Nullable Bridge bridge;
    private long microsToCheckpoint;
    private boolean quit;

    public Session(Plan plan, Speaker speaker) {
        this(plan, speaker, null);
    }

    /** If there is a {@code timeline}, closing writes the last frames to that file, however the game ended. */
    public Session(Plan plan, Speaker speaker, @Nullable Path timeline) {
        this.timeline = timeline;
        this.plan = plan;
        arena = new Arena(plan.seed(), speaker, timeline == null ? 0 : TRACED_MESSAGES);
        ui = new Ui(arena.bus());
        ui.attach(arena.mainLoop());
        controls = new Controls(arena.bus());
        controls.attach(arena.mainLoop());
        if (plan.autopilot()) {
            new Autopilot(arena.bus()).attach(arena.mainLoop());
        }
        arena.mainLoop().subscribe(Messages.QUIT, m -> quit = true);
        arena.mainLoop().subscribe(Messages.ERROR, m -> m.value().printStackTrace());
    }

    public void recordTo(Path file, boolean inputsOnly) throws IOException {
        recordTo(file, inputsOnly, 0);
    }

    /** With {@code keptMinutes} above 0, the file holds only so many of the last minutes, and up to half a minute more. */
    public void recordTo(Path file, boolean inputsOnly, int keptMinutes) throws IOException {
        Recorder.Builder builder = plan.noteIn(Recorder.of(arena.mainLoop()))
                // The score is an input because its worker posts it at a moment of its own.
                .inputs(KeyChanged.TOPIC, Typed.TOPIC, Pointer.TOPIC, Elapsed.TOPIC, Score.TOPIC)
                .exclude(Messages.ERROR, Console.PRINTED, Bridge.EVENTS);
        if (keptMinutes > 0) {
            builder.keepLast((int) Math.min(Integer.MAX_VALUE, (long) keptMinutes * CHECKPOINTS_A_MINUTE + 1));
        }
        Recorder started = (inputsOnly ? builder.inputsOnly() : builder).start(file);
        recorder = started;
        arena.beforeEachFrame(realMicros -> checkpointIfDue(started, realMicros));
    }

    /** One that is refused, as it is while the paused gun keeps a message, stays due. */
    private void checkpointIfDue(Recorder to, long realMicros) {
        microsToCheckpoint -= realMicros;
        try {
            if (microsToCheckpoint <= 0 && to.checkpoint(this::save)) {
                microsToCheckpoint = CHECKPOINT_MICROS;
            }
        } catch (IOException stopped) {
            microsToCheckpoint = CHECKPOINT_MICROS; // the game goes on, and finish() tells
        }
    }

    private void save(OutputStream stream) throws IOException {
        DataOutputStream out = new DataOutputStream(stream);
        arena.save(out);
        ui.keepIn(Memory.saving(out));
        controls.keepIn(Memory.saving(out));
    }

    private void load(InputStream stream) throws IOException {
        DataInputStream in = new DataInputStream(stream);
        arena.load(in);
        ui.keepIn(Memory.loading(in));
        controls.keepIn(Memory.loading(in));
    }

    /** Starts at the last checkpoint at or before one of the game's frames, or with 0 wherever the file starts. */
    public void replayFrom(Path file, int frame) throws IOException {
        Replay.Builder builder = Replay.of(arena.mainLoop());
        boolean loads = frame > 0 || plan.trimmed();
        replay = (loads ? builder.from((long) frame * Arena.RECORDED_FRAMES, this::load) : builder).start(file);
        if (loads) {
            System.out.printf(Locale.ROOT, "Replaying from the checkpoint at frame %,d%n", arena.frames());
        }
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
        CloseHelper.closeAll(recorder, replay, bridge, arena, this::writeTimeline);
    }

    private void writeTimeline() throws IOException {
        if (timeline != null) {
            try (OutputStream out = Files.newOutputStream(timeline)) {
                Trace.write(out, arena.bus());
            }
        }
    }
}
