package io.tickbus.aeron.internal.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.aeron.CommonContext;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A private directory in shared memory, which lasts as long as its process holds a lock on a file in it.
 *
 * <p>The system lets go of that lock however the process ends, and not while it is merely frozen. So whoever looks
 * through the claims deletes those that are unlocked, and no directory is ever used twice.
 *
 * <p>A directory is named {@code tickbus-LABEL~PROCESS~RANDOM}. The process is in the name because closing any handle of
 * a file ends all of a process's locks on it, so a process must know its own claims without opening them.
 */
final class Claim implements AutoCloseable {
    static final Path ROOT =
            Path.of(CommonContext.AERON_DIR_PROP_DEFAULT).toAbsolutePath().resolveSibling("");
    private static final String PREFIX = "tickbus-";
    private static final Pattern NAME = Pattern.compile(PREFIX + "[^~]+~\\d+-\\d+~\\d+");
    private static final String PROCESS = "~" + ProcessHandle.current().pid() + "-"
            + ProcessHandle.current()
                    .info()
                    .startInstant()
                    .orElseGet(Instant::now)
                    .toEpochMilli() + "~";
    private static final String LOCK = "lock";
    /** A directory has no lock for a moment after it is made. */
    private static final Duration GRACE = Duration.ofMinutes(1);

    private static @Nullable UserPrincipal user;

    private final Path directory;
    private final File lockFile;
    private FileChannel lock;

    private Claim(Path directory) throws IOException {
        this.directory = directory;
        lockFile = directory.resolve(LOCK).toFile();
        lock = lockIn(directory);
    }

    static Claim take(String label) {
        try {
            return new Claim(Files.createTempDirectory(ROOT, PREFIX + label + PROCESS));
        } catch (IOException failure) {
            throw unusable(failure);
        }
    }

    private static FileChannel lockIn(Path directory) throws IOException {
        Path unlocked = directory.resolve("new");
        FileChannel lock = FileChannel.open(unlocked, CREATE_NEW, WRITE);
        lock.lock();
        Files.move(unlocked, directory.resolve(LOCK));
        return lock;
    }

    /** Tells whether nobody has deleted it. This allocates nothing. */
    boolean exists() {
        return lockFile.exists();
    }

    /** Makes again what somebody has deleted of it, with these folders inside. */
    void restore(List<File> folders) {
        try {
            if (!isClaim(directory)) {
                // Made elsewhere, so that it is private from the start, and fails if another user has taken the name.
                Files.move(Files.createTempDirectory(ROOT, PREFIX + "new" + PROCESS), directory);
            }
            if (!exists()) {
                lock.close();
                lock = lockIn(directory);
            }
            for (File folder : folders) {
                Files.createDirectories(folder.toPath());
            }
        } catch (IOException failure) {
            throw unusable(failure);
        }
    }

    /** Deletes what is left of another's claim, if that has been closed. Windows keeps a file while it is mapped. */
    static void deleteIfClosed(Path directory) {
        try {
            if (isClaim(directory) && (Files.notExists(directory.resolve(LOCK)) || isAbandoned(directory))) {
                delete(directory);
            }
        } catch (IOException failure) {
            throw unusable(failure);
        }
    }

    static boolean hasLabel(Path directory, String start) {
        return directory.getFileName().toString().startsWith(PREFIX + start);
    }

    /** Returns the directories of this user's claims with this label, and deletes all that dead processes left. */
    static List<Path> sweepAndFind(String label) {
        return sweep().stream().filter(found -> hasLabel(found, label + "~")).toList();
    }

    /** Returns the same for every label. */
    static List<Path> sweep() {
        List<Path> found = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(ROOT, Claim::isClaim)) {
            for (Path directory : entries) {
                if (isAbandoned(directory)) {
                    delete(directory);
                } else if (Files.exists(directory.resolve(LOCK))) {
                    found.add(directory);
                }
            }
        } catch (IOException failure) {
            throw unusable(failure);
        }
        return found;
    }

    /** Returns 32 bits, unsigned, that stand for a text. */
    static long hash(String text) {
        CRC32C crc = new CRC32C();
        crc.update(text.getBytes(UTF_8));
        return crc.getValue();
    }

    Path directory() {
        return directory;
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException failure) {
            throw unusable(failure);
        } finally {
            delete(directory);
        }
    }

    /** Anyone may write to the root, so what another user put there is neither joined nor deleted. */
    private static boolean isClaim(Path entry) throws IOException {
        if (!NAME.matcher(entry.getFileName().toString()).matches() || !Files.isDirectory(entry, NOFOLLOW_LINKS)) {
            return false;
        }
        try {
            return Files.getOwner(entry, NOFOLLOW_LINKS).equals(user());
        } catch (NoSuchFileException justDeleted) {
            return false;
        }
    }

    /** Asks a file, since a user in a container may have no name to look up. */
    private static synchronized UserPrincipal user() throws IOException {
        if (user == null) {
            Path probe = Files.createTempFile(ROOT, PREFIX, null);
            user = Files.getOwner(probe);
            Files.delete(probe);
        }
        return user;
    }

    /** Takes a shared lock, so that two processes which look at once do not take each other for the owner. */
    private static synchronized boolean isAbandoned(Path directory) throws IOException {
        if (directory.getFileName().toString().contains(PROCESS)) {
            return false;
        }
        try (FileChannel file = FileChannel.open(directory.resolve(LOCK), READ)) {
            return file.tryLock(0, Long.MAX_VALUE, true) != null;
        } catch (NoSuchFileException beingMadeOrDeleted) {
            return Instant.ofEpochMilli(directory.toFile().lastModified())
                    .isBefore(Instant.now().minus(GRACE));
        } catch (OverlappingFileLockException anotherClassLoaderIsLooking) {
            return false;
        }
    }

    private static void delete(Path directory) {
        try (Stream<Path> tree = Files.walk(directory)) {
            // On Windows, a file stays while another process has it mapped. That process then deletes the rest.
            tree.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException | UncheckedIOException contested) {
            // Another process is deleting it too.
        }
    }

    private static UncheckedIOException unusable(IOException failure) {
        return new UncheckedIOException(
                "a bridge keeps its buffers in " + ROOT
                        + ", which cannot be used; make it writable, or free space there",
                failure);
    }
}
