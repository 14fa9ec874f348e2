package io.tickbus.internal.inbox;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Worker;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Everything;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Threads;
import io.tickbus.harness.Waits;
import io.tickbus.harness.Watchlist;
import io.tickbus.harness.Way;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing of the bus keeps a class loader that the user has dropped. */
class UnloadingTest extends BusFixture {
    private final Watchlist watchlist = new Watchlist();

    @ParameterizedTest
    @ValueSource(strings = {"posts", "everything", "everything while recording", "everything traced"})
    @Tag(OwnJvm.TAG)
    void pluginThatBundlesTheLibraryCanBeCollected(String use) throws Exception {
        assertThat(OwnJvm.run(Host.class, "-Duse=" + use, "-XX:SoftRefLRUPolicyMSPerMB=0"))
                .contains("collected");
    }

    /** Runs a plugin, with its own copy of every class, on a pool thread that outlives it. */
    static final class Host {
        private Host() {}

        public static void main(String[] args) throws Exception {
            ExecutorService pool = Executors.newSingleThreadExecutor(new Threads());
            pool.submit(() -> {}).get();
            // Started by the plugin, the recorder's threads and the log's handlers would hold its loader.
            java.util.logging.Logger.getLogger("").getHandlers();
            if (System.getProperty("use").endsWith("recording")) {
                new jdk.jfr.Recording().start();
            }
            Watchlist watchlist = new Watchlist();
            run(watchlist.watch("the plugin's class loader", newLoader()), pool);
            pool.submit(() -> {}).get();
            Waits.await(
                    "the tracer's clock has ended",
                    () -> Thread.getAllStackTraces().keySet().stream()
                            .noneMatch(thread -> thread.getName().equals("tickbus-tracing-clock")));
            watchlist.assertAllCollected();
            System.out.println("collected");
        }

        private static URLClassLoader newLoader() throws IOException {
            List<URL> path = new ArrayList<>();
            for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
                path.add(Path.of(entry).toUri().toURL());
            }
            return new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        }

        private static void run(URLClassLoader loader, ExecutorService pool) throws Exception {
            try (loader) {
                Callable<?> plugin = (Callable<?>) loader.loadClass(Bundle.class.getName())
                        .getConstructor()
                        .newInstance();
                assertThat(plugin.getClass().getClassLoader()).isSameAs(loader);
                pool.submit(plugin).get();
            }
        }
    }

    public static final class Bundle implements Callable<Object> {
        private final Bus bus = Bus.builder()
                .capacity(8)
                .tracing(System.getProperty("use").endsWith("traced") ? 8 : 0)
                .build();

        @Override
        public Object call() throws InterruptedException {
            try (bus) {
                Inbox inbox = bus.openInbox("plugin");
                Ping.post(bus, 0, 3);
                if (!System.getProperty("use").equals("posts")) {
                    useEverything(inbox);
                }
                return inbox.drain();
            }
        }

        private void useEverything(Inbox inbox) throws InterruptedException {
            Worker worker = bus.startWorker("helper");
            worker.subscribe(Pong.TOPIC, m -> {
                throw new IOException("logged");
            });
            inbox.subscribe(Everything.TOPIC, m -> heard(Everything.read(m)));
            bus.post(Pong.TOPIC);
            for (int i = 0; i < Ping.HOT; i++) {
                Everything.fill(bus.begin(Everything.TOPIC)).post();
            }
            Way.BATCH.post(bus, publisher -> Ping.draft(publisher, 0));
            Way.TIMER.post(bus, publisher -> Ping.draft(publisher, 0));
            heard(List.of(worker.flush(1, HOURS), bus.stats().toString()));
        }

        private static void heard(List<Object> values) {
            if (values.isEmpty()) {
                throw new AssertionError();
            }
        }
    }

    /** A thread holds its context class loader, even after it has ended. */
    private void runOnAPluginsThread(String label, Runnable body) throws Exception {
        FutureTask<Void> task = new FutureTask<>(body, null);
        Thread thread = new Thread(task);
        thread.setContextClassLoader(watchlist.watch(label, new ClassLoader() {}));
        thread.start();
        thread.join();
        task.get();
    }

    @Test
    void openBusKeepsNoLoaderOfAThreadThatUsedItAndHasEnded() throws Exception {
        runOnAPluginsThread("built it", () -> use(builder(8)));
        Inbox inbox = watchlist.keep(openListening("game"));
        Worker worker = watchlist.keep(bus.startWorker("audio"));

        runOnAPluginsThread("posted", () -> pings(20));
        runOnAPluginsThread("abandoned a draft", () -> assertThat(draft(0)).isNotNull());
        runOnAPluginsThread(
                "waited for room",
                () -> assertThatCode(() -> draft(0).tryPost(2, MILLISECONDS)).doesNotThrowAnyException());
        runOnAPluginsThread("drained", inbox::drain);
        runOnAPluginsThread("flushed", () -> Recipient.flush(worker));

        watchlist.assertAllCollected();
    }

    @Test
    void closedWorkerKeepsNoLoaderOfThePluginThatStartedIt() throws Exception {
        runOnAPluginsThread(
                "started it", () -> watchlist.keep(bus.startWorker("plugin")).close());

        watchlist.assertAllCollected();
    }
}
