package io.tickbus.record.internal.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Reads the file that was opened from any offset, whatever becomes of its name. It is no channel, which an interrupt of
 * the game's thread would close for good, and no {@code RandomAccessFile}, which on Windows would stop a rename.
 */
final class FileInput extends InputStream {
    private final Path path;
    private InputStream stream;
    private long position;

    FileInput(Path path) throws IOException {
        this.path = path;
        stream = Files.newInputStream(path);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int got = stream.read(into, offset, length);
        position += Math.max(0, got);
        return got;
    }

    /** Moves to an offset, or to the end if that comes first, and returns where it is. */
    long moveTo(long offset) throws IOException {
        if (offset < position && path.getFileSystem() != FileSystems.getDefault()) {
            stream.close(); // an entry of an archive can only be read forwards
            stream = Files.newInputStream(path);
            position = 0;
        }
        for (long moved = -1; position != offset && moved != 0; position += moved) {
            moved = stream.skip(offset - position);
        }
        return position;
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
