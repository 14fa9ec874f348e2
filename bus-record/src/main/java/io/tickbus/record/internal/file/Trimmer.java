package io.tickbus.record.internal.file;

import io.tickbus.record.Codecs;
import io.tickbus.record.internal.rows.Row;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The file of a recorder that keeps only its last checkpoints. The spool appends to it, as to any other.
 *
 * <p>A thread of its own copies what is to stay to a new file in the same folder, while the old one grows. It holds up
 * the spool only to copy the last few blocks, and to rename the new file over the old. So the name belongs to a good
 * recording at every instant. If any step fails, as the rename does on Windows while someone reads the file, the old
 * file just goes on until the next checkpoint.
 */
public final class Trimmer extends OutputStream {
    /** A reader that holds the file for a moment is no reason for a report. */
    private static final int PATIENCE = 5;

    private static final int BUFFER_BYTES = 1 << 20;

    private final Path path;
    private final int keep;
    private final ExecutorService thread;
    /** The block numbers of the last checkpoints. It belongs to the spool's thread. */
    private final Deque<Integer> recent = new ArrayDeque<>();

    private final AtomicReference<@Nullable Integer> wanted = new AtomicReference<>();
    private final AtomicReference<@Nullable Throwable> complaint = new AtomicReference<>();
    private volatile Future<?> last = CompletableFuture.completedFuture(null);
    private volatile boolean stopped;
    private int failures;

    /** These three change under the lock. This is null while the file could not be opened again after a rename. */
    private @Nullable OutputStream out;

    private volatile long size;
    private @Nullable Object key;

    /** {@code out} writes to the file at {@code path}, which is empty. */
    public Trimmer(Path path, OutputStream out, int keep) throws IOException {
        this.path = path.toRealPath();
        this.out = out;
        this.keep = keep;
        key = attributes().fileKey();
        thread = Executors.newSingleThreadExecutor(task -> {
            Thread trimming = new Thread(task, "tickbus-trimmer");
            trimming.setDaemon(true);
            return trimming;
        });
    }

    @Override
    public void write(int octet) throws IOException {
        write(new byte[] {(byte) octet}, 0, 1);
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // under the lock
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        opened().write(bytes, offset, length);
        size += length;
    }

    private synchronized OutputStream opened() throws IOException {
        if (out == null) {
            checkIsOurs();
            out = Files.newOutputStream(path, StandardOpenOption.APPEND);
        }
        return out;
    }

    private synchronized void letGo() throws IOException {
        try (OutputStream closing = out) {
            out = null;
        }
    }

    /** Notes that the file has a whole checkpoint from this block on, and returns a failure that is worth a report. */
    @Nullable
    Throwable checkpointWritten(int number) {
        recent.add(number);
        if (recent.size() == keep && !stopped && wanted.getAndSet(recent.element()) == null) {
            last = thread.submit(this::trimToWanted);
        }
        if (recent.size() == keep) {
            recent.remove();
        }
        return complaint.getAndSet(null);
    }

    private void trimToWanted() {
        try {
            trimTo(Objects.requireNonNull(wanted.getAndSet(null)));
            failures = 0;
        } catch (IOException | RuntimeException | Error failure) {
            if (++failures == PATIENCE) {
                complaint.set(failure);
            }
        }
    }

    private void trimTo(int number) throws IOException {
        checkIsOurs();
        try (FileInput old = new FileInput(path)) {
            BlockReader blocks = new BlockReader(Format.RECORDING, old);
            Setup setup = Setup.read(blocks);
            EntryReader entries = new EntryReader(blocks, setup);
            RetainedState retained = new RetainedState();
            if (!readTo(number, entries, retained) && entries.frame() == setup.firstFrame()) {
                return;
            }
            Path part = path.resolveSibling("tickbus-" + Long.toHexString(setup.mark()) + ".part");
            try {
                // Each write reaches the disk, or a power cut after the rename could leave nothing under the name.
                try (OutputStream copy = Files.newOutputStream(
                        part, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.DSYNC)) {
                    writeStart(copy, setup, entries.checkpoint(), number, retained);
                    replaceWithRest(old, old.moveTo(entries.start()), copy, part);
                }
            } finally {
                Files.deleteIfExists(part);
            }
        }
    }

    /** Reads on to the checkpoint in this block, and tells whether it passed another. */
    private static boolean readTo(int number, EntryReader entries, RetainedState retained) throws IOException {
        boolean passed = false;
        for (int entry = entries.next(); entry != Entry.END; entry = entries.next()) {
            if (entry == Entry.CHECKPOINT && entries.markOfStart().number() == number) {
                return passed;
            } else if (entries.changesRetained(entry)) {
                retained.apply(entry, entries.row());
            }
            passed |= entry == Entry.CHECKPOINT;
        }
        throw new IOException("it has been changed, and lacks a checkpoint that was written to it");
    }

    /** A seek needs the values that were retained before the cut. Their blocks are numbered to lead up to it. */
    private static void writeStart(OutputStream copy, Setup setup, Checkpoint first, int number, RetainedState retained)
            throws IOException {
        Runs runs = new Runs(Codecs.builder().build());
        for (Row value : retained.oldestFirst()) {
            runs.rows.write(value, runs.put(Entry.INITIAL));
        }
        BlockWriter blocks = new BlockWriter(Format.RECORDING, copy, number - runs.blocks() - 1);
        setup.trimmedTo(first.frame()).write(blocks);
        runs.write(blocks, first.frame(), first.millis());
    }

    private void replaceWithRest(FileInput old, long from, OutputStream copy, Path part) throws IOException {
        byte[] buffer = new byte[BUFFER_BYTES];
        long copied = from;
        // Each round copies what was written during the one before, for as long as that gets less.
        for (long left = size - copied, before = Long.MAX_VALUE; left > 0 && left < before; left = size - copied) {
            copy(old, left, copy, buffer);
            copied += left;
            before = left / 2;
        }
        synchronized (this) {
            copy(old, size - copied, copy, buffer);
            checkIsOurs();
            // Windows replaces no file that is open.
            old.close();
            copy.close();
            BasicFileAttributes trimmed = Files.readAttributes(part, BasicFileAttributes.class);
            try {
                letGo();
                Files.move(part, path, StandardCopyOption.ATOMIC_MOVE);
                size = trimmed.size();
                key = trimmed.fileKey();
            } finally {
                opened();
            }
        }
    }

    private static void copy(InputStream from, long count, OutputStream to, byte[] buffer) throws IOException {
        for (long left = count; left > 0; left -= buffer.length) {
            int length = (int) Math.min(left, buffer.length);
            if (from.readNBytes(buffer, 0, length) < length) {
                throw new IOException("it has been changed, and is shorter than what was written to it");
            }
            to.write(buffer, 0, length);
        }
    }

    /** A recorder overwrites nothing, not even a file that has taken its own file's name. */
    private synchronized void checkIsOurs() throws IOException {
        BasicFileAttributes now = attributes();
        if (now.size() != size || !Objects.equals(now.fileKey(), key)) {
            throw new IOException("another file has its name");
        }
    }

    private BasicFileAttributes attributes() throws IOException {
        return Files.readAttributes(path, BasicFileAttributes.class);
    }

    /** Begins no further trim, which the end of the process would cut short. */
    void stop() {
        stopped = true;
    }

    /** Waits for the trims that have been asked for, or until the time is up. */
    public void await(long timeoutNanos) throws InterruptedException {
        try {
            last.get(timeoutNanos, TimeUnit.NANOSECONDS);
        } catch (ExecutionException | TimeoutException unfinished) {
            // The file is a good one all the same.
        }
    }

    @Override
    public void close() throws IOException {
        thread.shutdown();
        try {
            await(Long.MAX_VALUE);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
        synchronized (this) {
            size = -1; // so that a trim which is still under way leaves the file alone
            letGo();
        }
    }
}
