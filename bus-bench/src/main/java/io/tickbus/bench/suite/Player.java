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
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One contender that takes turns. It runs the JMH benchmark's own {@code open}, benchmark method and {@code verify}, in
 * a class loader that holds the whole class path afresh, so that no other contender colours what the JIT learns.
 *
 * <p>Across threads it opens and closes for each turn, or its idle receiver would take a core from the next player.
 * Another process stays, since the JIT must warm it up, and naps between turns.
 */
final class Player {
    final Timing timing;
    final Class<?> type;

    /** Null across the threads of one process. */
    final @Nullable Object kept;

    private final Plan.Step step;
    private final Method work;
    /** The benchmark's counters, which only JMH reads. */
    private final Object[] arguments;

    private final boolean acrossThreads;
    private final int messagesACall;
    private final LongSupplier clock;
    private long nanosPlayed;

    record Turn(double nanos, double bytes) {}

    Player(Plan.Step step) throws IOException, ReflectiveOperationException {
        this.step = step;
        timing = new Timing(step.id(), new ArrayList<>(), new ArrayList<>());
        type = newLoader().loadClass(step.benchmark().getUserClassQName());
        String name = step.benchmark().getUsername();
        work = Arrays.stream(type.getMethods())
                .filter(method -> name.endsWith("." + method.getName()))
                .findAny()
                .orElseThrow();
        arguments = new Object[work.getParameterCount()];
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = work.getParameterTypes()[index].getConstructor().newInstance();
        }
        messagesACall = step.benchmark().getOperationsPerInvocation().get();
        acrossThreads = step.id().section().threads > 1;
        clock = acrossThreads ? System::nanoTime : ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime;
        kept = acrossThreads && !step.id().section().spansProcesses() ? null : open();
    }

    Turn play(long nanos) throws ReflectiveOperationException {
        Object workload = kept == null ? open() : kept;
        // Untimed: it fills the caches again, and new threads need much longer than that to reach a steady pace.
        workFor(workload, acrossThreads ? 3 * nanos : nanos / 3);
        long allocated = allocated(workload);
        long start = clock.getAsLong();
        double messages = workFor(workload, acrossThreads ? 2 * nanos : nanos);
        Turn turn = new Turn((clock.getAsLong() - start) / messages, (allocated(workload) - allocated) / messages);
        if (kept == null) {
            verify(workload);
        }
        return turn;
    }

    private long allocated(Object workload) throws ReflectiveOperationException {
        return step.id().section().spansProcesses()
                ? (long) type.getMethod("allocated").invoke(workload)
                : Garbage.ofAllThreads();
    }

    long nanosPlayed() {
        return nanosPlayed;
    }

    void finish() throws ReflectiveOperationException {
        if (kept != null) {
            verify(kept);
        }
    }

    private double workFor(Object workload, long nanos) throws ReflectiveOperationException {
        double messages = 0;
        long start = System.nanoTime();
        do {
            work.invoke(workload, arguments);
            messages += messagesACall;
        } while (System.nanoTime() - start < nanos);
        nanosPlayed += System.nanoTime() - start;
        return messages;
    }

    Object open() throws ReflectiveOperationException {
        Object fresh = type.getConstructor().newInstance();
        for (Map.Entry<String, String> parameter : step.parameters().entrySet()) {
            Field field = type.getDeclaredField(parameter.getKey());
            field.setAccessible(true);
            field.set(fresh, parse(parameter.getValue(), field.getType()));
        }
        type.getMethod("open").invoke(fresh);
        return fresh;
    }

    private void verify(Object workload) throws ReflectiveOperationException {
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
