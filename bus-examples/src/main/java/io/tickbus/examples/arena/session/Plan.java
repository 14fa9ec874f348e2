package io.tickbus.examples.arena.session;

import io.tickbus.examples.arena.game.Arena;
import io.tickbus.record.Recorder;
import io.tickbus.record.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** All that a game needs besides its input. A recording carries it, so that a replay starts the same game. */
public record Plan(long seed, boolean autopilot, int frames, boolean trimmed) {
    public static final int ENDLESS = Integer.MAX_VALUE;

    private static final String SEED = "arena.seed";
    private static final String AUTOPILOT = "arena.autopilot";

    public Plan(long seed, boolean autopilot, int frames) {
        this(seed, autopilot, frames, false);
    }

    public static Plan of(Path file) throws IOException {
        try (Recording recording = Recording.open(file)) {
            Map<String, String> notes = recording.notes();
            long seed = Long.parseLong(notes.getOrDefault(SEED, ""));
            // Rounded up, since the game may have hung in the first half of its last frame.
            int frames = (int) Math.min(ENDLESS, (recording.frames() + 1) / Arena.RECORDED_FRAMES);
            if (frames == 0) {
                throw new IOException(file + " holds no frame; record for longer");
            }
            if (!recording.isComplete()) {
                System.err.println(file + " was cut short; it ends in frame " + (frames - 1) + ".");
            }
            return new Plan(seed, Boolean.parseBoolean(notes.get(AUTOPILOT)), frames, recording.firstFrame() > 0);
        } catch (NumberFormatException e) {
            throw new IOException(file + " is not a recording of the arena; make one with arena --record FILE", e);
        }
    }

    Recorder.Builder noteIn(Recorder.Builder recorder) {
        return recorder.note(SEED, Long.toString(seed)).note(AUTOPILOT, Boolean.toString(autopilot));
    }
}
