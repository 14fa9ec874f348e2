package io.tickbus.examples.arena.session;

import io.tickbus.examples.arena.game.Arena;
import io.tickbus.record.Recorder;
import io.tickbus.record.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** All that a game needs besides its input. A recording carries it, so that a replay starts the same game. */
public record Plan(long seed, boolean autopilot, int frames) {
    public static final int ENDLESS = Integer.MAX_VALUE;

    private static final String SEED = "arena.seed";
    private static final String AUTOPILOT = "arena.autopilot";

    public static Plan of(Path file) throws IOException {
        try (Recording recording = Recording.open(file)) {
            Map<String, String> notes = recording.notes();
            long seed = Long.parseLong(notes.getOrDefault(SEED, ""));
            int frames = (int) Math.min(ENDLESS, recording.frames() / Arena.RECORDED_FRAMES);
            if (frames == 0) {
                throw new IOException(file + " holds no whole frame; record for longer");
            }
            if (!recording.isComplete()) {
                System.err.println(file + " was cut short; its first " + frames + " frames are whole.");
            }
            return new Plan(seed, Boolean.parseBoolean(notes.get(AUTOPILOT)), frames);
        } catch (NumberFormatException e) {
            throw new IOException(file + " is not a recording of the arena; make one with arena --record FILE", e);
        }
    }

    Recorder.Builder noteIn(Recorder.Builder recorder) {
        return recorder.note(SEED, Long.toString(seed)).note(AUTOPILOT, Boolean.toString(autopilot));
    }
}
