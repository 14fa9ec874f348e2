package io.tickbus.examples.arena.window;

import io.tickbus.examples.arena.game.Speaker;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.LineUnavailableException;
import javax.sound.sampled.SourceDataLine;
import org.jspecify.annotations.Nullable;

/** The default sound device, or silence where there is none. */
public final class SoundCard implements Speaker, AutoCloseable {
    /** About 90 ms: enough to ride out a slow frame. */
    private static final int BUFFER_BYTES = 8192;

    private final @Nullable SourceDataLine line = open();

    @Override
    public int room() {
        return line == null ? 0 : line.available();
    }

    @Override
    public void write(byte[] samples, int length) {
        if (line != null) {
            line.write(samples, 0, length);
        }
    }

    @Override
    public void close() {
        if (line != null) {
            line.close();
        }
    }

    private static @Nullable SourceDataLine open() {
        AudioFormat format = new AudioFormat(SAMPLE_RATE, 16, 1, /* signed= */ true, /* bigEndian= */ false);
        try {
            SourceDataLine line = AudioSystem.getSourceDataLine(format);
            line.open(format, BUFFER_BYTES);
            line.start();
            return line;
        } catch (LineUnavailableException | IllegalArgumentException e) {
            System.err.println("No sound device; playing in silence.");
            return null;
        }
    }
}
