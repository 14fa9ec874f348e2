package io.tickbus.aeron.internal.transport;

import io.aeron.logbuffer.LogBufferDescriptor;
import java.io.File;
import java.nio.file.Path;

/**
 * What is free of the memory that a driver keeps its files in. Writing to a mapped page that the system cannot back
 * kills the JVM. So every file is filled when it is made, and none is made unless it fits.
 */
public final class Space {
    /** The file of one stream. */
    static final long STREAM =
            LogBufferDescriptor.computeLogLength(Address.TERM_LENGTH, LogBufferDescriptor.PAGE_MIN_SIZE);
    /** An embedded driver's own files, at the least sizes that Aeron allows. */
    private static final long DRIVER = 12 << 20;
    /** For the short streams that carry refusals in shared memory. */
    private static final long SLACK = 1 << 20;

    private final File root;

    Space(Path root) {
        this.root = root.toFile();
    }

    public boolean holdsStreams(int count) {
        return root.getUsableSpace() >= count * STREAM;
    }

    /** Tells whether so many streams fit, and leave what it takes to hear the next connector and to refuse it. */
    public boolean holdsStreamsAndARefusal(int count, Address address) {
        return root.getUsableSpace() >= (count + 1) * STREAM + (address instanceof Address.Ipc ? SLACK : STREAM);
    }

    /** Throws unless so many drivers fit, each with so many streams. */
    void requireDrivers(int count, int streams) {
        if (root.getUsableSpace() < count * (DRIVER + streams * STREAM)) {
            throw shortage();
        }
    }

    NoRoomException shortage() {
        return new NoRoomException(shortageInWords());
    }

    public String shortageInWords() {
        return "there is not enough space in " + root + ", where a bridge needs 12 MiB of shared"
                + " memory and 6 MiB a peer; free some, or make it larger (in Docker, with --shm-size)";
    }
}
