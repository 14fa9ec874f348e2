package io.tickbus.record.internal.file;

import java.io.FilterInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a file from any offset. It is no channel, which an interrupt of the game's thread would close for good. */
final class FileInput extends FilterInputStream {
    private final Path path;

    FileInput(Path path) throws IOException {
        super(Files.newInputStream(path));
        this.path = path;
    }

    void moveTo(long offset) throws IOException {
        in.close();
        in = Files.newInputStream(path);
        in.skipNBytes(offset);
    }
}
