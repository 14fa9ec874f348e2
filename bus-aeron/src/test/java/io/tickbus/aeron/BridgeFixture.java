package io.tickbus.aeron;

import io.aeron.Aeron;
import io.aeron.CommonContext;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import io.tickbus.Bus;
import io.tickbus.aeron.internal.transport.StreamFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.agrona.CloseHelper;
import org.junit.jupiter.api.AfterEach;

/** Makes nodes and drivers, and closes them after the test, newest first. */
abstract class BridgeFixture {
    static final Path SHARED_MEMORY =
            Path.of(CommonContext.AERON_DIR_PROP_DEFAULT).getParent();

    final Turnstile turnstile = new Turnstile();

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    <C extends AutoCloseable> C closing(C resource) {
        opened.push(resource);
        return resource;
    }

    Node node(String name, Function<Bridge.Builder, Bridge> start) {
        return node(name, Bus.builder(), start);
    }

    Node node(String name, Bus.Builder settings, Function<Bridge.Builder, Bridge> start) {
        return closing(new Node(name, settings, start));
    }

    /** Starts a node, and waits until it has joined. */
    Node joined(String name, Function<Bridge.Builder, Bridge> start) throws InterruptedException {
        Node node = node(name, start);
        Waits.forPeers(node.bridge, 1);
        return node;
    }

    /** Sends and receives {@link Level} and {@link Numbered}. */
    static Bridge.Builder mirror(Bridge.Builder bridge) {
        return bridge.send(Level.TOPIC, Numbered.TOPIC).receive(Level.TOPIC, Numbered.TOPIC);
    }

    /** Launches a driver as a user would who shares one, and returns a client of it. */
    Aeron clientOf(MediaDriver.Context settings) {
        MediaDriver driver = closing(MediaDriver.launchEmbedded(
                settings.threadingMode(ThreadingMode.SHARED).dirDeleteOnShutdown(true)));
        return closing(Aeron.connect(
                StreamFiles.foundIn(Path.of(driver.aeronDirectoryName())).errorHandler(Throwable::printStackTrace)));
    }

    /** Returns what the bridges of a process keep in shared memory. */
    static List<Path> directoriesOf(ProcessHandle process) {
        try (Stream<Path> entries = Files.list(SHARED_MEMORY)) {
            return entries.filter(path -> path.getFileName().toString().contains("~" + process.pid() + "-"))
                    .toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static List<Thread> bridgeThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("tickbus-bridge"))
                .toList();
    }

    /** Tells whether a bridge's thread waits on its sockets. */
    static boolean sleeps(Thread thread) {
        return Stream.of(thread.getStackTrace())
                .anyMatch(call -> call.getClassName().endsWith(".Sockets")
                        && call.getMethodName().equals("await"));
    }

    static void awaitSleepers(int count) throws InterruptedException {
        Waits.until(
                () -> bridgeThreads().stream().filter(BridgeFixture::sleeps).count() == count,
                BridgeFixture::bridgeThreads);
    }

    @AfterEach
    void closeAll() {
        turnstile.open(); // or a failed test would leave its bridge running, and fail later ones
        CloseHelper.closeAll(opened);
        opened.clear();
    }
}
