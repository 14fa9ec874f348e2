package io.tickbus.harness;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Publisher;
import io.tickbus.Scope;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.function.BiConsumer;

/** Runs a class {@code Game} that {@link Javac} has compiled, as a plugin with a class loader of its own. */
public final class Plugins {
    private Plugins() {}

    /** Gives it the bus and a scope, drains, closes the scope, and returns the loader. */
    @SuppressWarnings("unchecked") // The test has the plugin's source.
    public static ClassLoader run(Path folder, Bus bus, Inbox inbox) throws Exception {
        try (URLClassLoader loader =
                        new URLClassLoader(new URL[] {folder.toUri().toURL()}, Bus.class.getClassLoader());
                Scope scope = inbox.newScope()) {
            ((BiConsumer<Publisher, Scope>)
                            loader.loadClass("Game").getConstructor().newInstance())
                    .accept(bus, scope);
            inbox.drain();
            return loader;
        }
    }
}
