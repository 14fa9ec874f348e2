package io.tickbus.bench.suite;

import com.google.common.base.Splitter;
import io.tickbus.bench.Garbage;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * One contender that takes turns. It runs the JMH benchmark's own {@code open}, benchmark method and {@code verify}, in
 * a class loader that holds the whole class path afresh, so that no other contender colours what the JIT learns.
 *
 * <p>Across threads it opens and closes for each turn, or its idle receiver would take a core from the next player.
 */
final class Player {
    /** The share of a turn that is played untimed beforehand, to fill the caches again. */
    private static final int LEAD_IN_DIVISOR = 3;

    final Timing timing;
    private final Plan.Step step;
    private final Class<?> type;
    private final Method work;
    private final int messagesACall;
    private final boolean acrossThreads;
    private final LongSupplier clock;
    private Object workload;

    record Turn(double nanos, double bytes) {}

    Player(Plan.Step step) throws IOException, ReflectiveOperationException {
        this.step = step;
        timing = new Timing(step.id(), new ArrayList<>(), new ArrayList<>());
        type = newLoader().loadClass(step.benchmark().getUserClassQName());
        String name = step.benchmark().getUsername();
        work = type.getMethod(name.substring(name.lastIndexOf('.') + 1));
        messagesACall = step.benchmark().getOperationsPerInvocation().get();
        acrossThreads = step.id().section().threads > 1;
        clock = acrossThreads ? System::nanoTime : ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime;
        workload = open();
        if (acrossThreads) {
            verify();
        }
    }

    Turn play(long nanos) throws ReflectiveOperationException {
        if (acrossThreads) {
            workload = open();
        }
        workFor(nanos / LEAD_IN_DIVISOR);
        long allocated = Garbage.ofAllThreads();
        long start = clock.getAsLong();
        double messages = workFor(nanos);
        Turn turn = new Turn((clock.getAsLong() - start) / messages, (Garbage.ofAllThreads() - allocated) / messages);
        if (acrossThreads) {
            verify();
        }
        return turn;
    }

    void finish() throws ReflectiveOperationException {
        if (!acrossThreads) {
            verify();
        }
    }

    private double workFor(long nanos) throws ReflectiveOperationException {
        double messages = 0;
        long start = System.nanoTime();
        do {
            work.invoke(workload, (Object[]) null);
            messages += messagesACall;
        } while (System.nanoTime() - start < nanos);
        return messages;
    }

    private Object open() throws ReflectiveOperationException {
        Object fresh = type.getConstructor().newInstance();
        for (Map.Entry<String, String> parameter : step.parameters().entrySet()) {
            Field field = type.getDeclaredField(parameter.getKey());
            field.setAccessible(true);
            field.set(fresh, parse(parameter.getValue(), field.getType()));
        }
        type.getMethod("open").invoke(fresh);
        return fresh;
    }

    private void verify() throws ReflectiveOperationException {
        type.getMethod("verify").invoke(workload);
    }

    private static Object parse(String text, Class<?> type) {
        if (type == int.class) {
            return Integer.valueOf(text);
        }
        return type == boolean.class ? Boolean.valueOf(text) : text;
    }

    private static ClassLoader newLoader() throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : Splitter.on(File.pathSeparator).split(System.getProperty("java.class.path"))) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }
}
