package io.tickbus.internal.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Worker;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.FreshLibrary;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Watchlist;
import java.io.InputStream;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A worker outlives the mod that started it, and finds the game's resources all the while. */
class WorkerLoaderTest extends BusFixture {
    private final Watchlist watchlist = new Watchlist();

    /** Has one resource of its own, whose text is its name. */
    private static final class Loader extends ClassLoader {
        private final String resource;

        Loader(String resource, ClassLoader parent) {
            super(parent);
            this.resource = resource;
        }

        @Override
        public InputStream getResourceAsStream(String name) {
            return name.equals(resource)
                    ? InputStream.nullInputStream()
                    : getParent().getResourceAsStream(name);
        }
    }

    private List<Object> found(Worker worker) {
        heard.clear();
        ping(0);
        Recipient.flush(worker);
        return List.copyOf(heard);
    }

    private Worker startUnder(ClassLoader loader) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            Worker worker = bus.startWorker("audio");
            worker.subscribe(Ping.TOPIC, m -> {
                ClassLoader context = Thread.currentThread().getContextClassLoader();
                Stream.of("mod.txt", "game.txt", "junit-platform.properties")
                        .filter(name -> context.getResourceAsStream(name) != null)
                        .forEach(heard::add);
                assertThat(context.loadClass(Bus.class.getName())).isSameAs(Bus.class);
            });
            assertThat(found(worker)).containsExactly("mod.txt", "game.txt", "junit-platform.properties");
            return worker;
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    @Test
    void modsContextLoaderCanBeCollected() {
        ClassLoader game = watchlist.keep(new Loader("game.txt", Bus.class.getClassLoader()));
        Worker worker = startUnder(watchlist.watch("the mod's loader", new Loader("mod.txt", game)));

        watchlist.assertAllCollected();

        assertThat(found(worker)).containsExactly("game.txt", "junit-platform.properties");
    }

    public static final class Mod implements Function<Bus, Worker> {
        @Override
        public Worker apply(Bus bus) {
            return bus.startWorker("mod");
        }
    }

    private Worker startFromAModsCode() throws ReflectiveOperationException {
        FreshLibrary loader = watchlist.watch("the mod's loader", new FreshLibrary() {
            @Override
            protected boolean isCopied(String name) {
                return name.equals(Mod.class.getName());
            }
        });
        return loader.<Function<Bus, Worker>>instantiate(Mod.class).apply(bus);
    }

    @Test
    void loaderOfTheCodeThatStartedItCanBeCollected() throws Exception {
        watchlist.keep(startFromAModsCode());

        watchlist.assertAllCollected();
    }
}
