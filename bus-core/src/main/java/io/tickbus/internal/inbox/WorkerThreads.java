package io.tickbus.internal.inbox;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the thread of a worker whose bus has no thread factory, and that of a tracer. A new thread inherits its maker's context class loader
 * and, before JDK 24, the protection domains on its maker's stack. Either would pin a mod that started a worker.
 */
public final class WorkerThreads {
    private WorkerThreads() {}

    @SuppressWarnings("removal") // nothing else leaves the protection domains behind
    public static Thread newThread(Runnable work, String name) {
        PrivilegedAction<Thread> make = () -> new Thread(work, name);
        Thread thread = java.security.AccessController.doPrivileged(make);
        thread.setDaemon(true);
        ClassLoader inherited = thread.getContextClassLoader();
        if (inherited != null && !outlivesLibrary(inherited)) {
            thread.setContextClassLoader(new WeakLoader(inherited));
        }
        return thread;
    }

    private static boolean outlivesLibrary(ClassLoader loader) {
        return loader instanceof WeakLoader
                || ancestryOf(WorkerThreads.class.getClassLoader()).contains(loader)
                || ancestryOf(ClassLoader.getSystemClassLoader()).contains(loader);
    }

    private static List<ClassLoader> ancestryOf(@Nullable ClassLoader loader) {
        List<ClassLoader> ancestry = new ArrayList<>();
        for (ClassLoader each = loader; each != null; each = each.getParent()) {
            ancestry.add(each);
        }
        return ancestry;
    }

    /** Finds what a loader finds while that is in use elsewhere, then what its parents do, and at last what ours does. */
    private static final class WeakLoader extends ClassLoader {
        private final List<WeakReference<ClassLoader>> ancestry = new ArrayList<>();

        WeakLoader(ClassLoader loader) {
            super(WorkerThreads.class.getClassLoader());
            ancestryOf(loader).forEach(each -> ancestry.add(new WeakReference<>(each)));
        }

        private ClassLoader living() {
            for (WeakReference<ClassLoader> reference : ancestry) {
                ClassLoader loader = reference.get();
                if (loader != null) {
                    // A mod that has no parent of the game's leaves only the JDK's loaders.
                    return ancestryOf(getParent()).contains(loader) ? getParent() : loader;
                }
            }
            return getParent() == null ? getSystemClassLoader() : getParent();
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            return living().loadClass(name);
        }

        @Override
        public @Nullable URL getResource(String name) {
            return living().getResource(name);
        }

        @Override
        public Enumeration<URL> getResources(String name) throws IOException {
            return living().getResources(name);
        }

        @Override
        public @Nullable InputStream getResourceAsStream(String name) {
            return living().getResourceAsStream(name);
        }
    }
}
