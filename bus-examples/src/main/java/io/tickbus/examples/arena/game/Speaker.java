package io.tickbus.examples.arena.game;

/** Where the audio worker sends its sound: 16-bit little-endian mono samples. Neither call may wait. */
public interface Speaker {
    int SAMPLE_RATE = 44_100;

    Speaker SILENT = new Speaker() {
        @Override
        public int room() {
            return 0;
        }

        @Override
        public void write(byte[] samples, int length) {}
    };

    /** How many bytes it can take now. */
    int room();

    void write(byte[] samples, int length);
}
