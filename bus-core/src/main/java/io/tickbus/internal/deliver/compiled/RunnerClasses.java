package io.tickbus.internal.deliver.compiled;

import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.internal.deliver.Accelerator;
import io.tickbus.internal.deliver.Adapter;
import io.tickbus.internal.deliver.BatchHandler;
import io.tickbus.internal.deliver.CallList;
import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.deliver.ListRunner;
import io.tickbus.internal.deliver.Runner;
import io.tickbus.internal.deliver.ValueAdapter;
import io.tickbus.internal.deliver.Witness;
import io.tickbus.internal.ring.Slot;
import io.tickbus.internal.util.NotOnAndroid;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Generates the runners of busy topics, as hidden copies of {@link UnrolledRunner} or a template like it.
 *
 * <p>A copy serves every list in this JVM whose handlers are of the same classes in the same order. So a level that
 * is loaded again finds its runners made and compiled. A copy refers to no handler and no class, and so keeps nothing
 * alive; lists are matched to it by a hash, where a collision costs speed and nothing else.
 *
 * <p>Where classes cannot be defined, as on Android, or a shrinker has removed the template, there is only the plain
 * runner.
 */
public final class RunnerClasses extends Accelerator {
    /** How many messages make a topic busy. The property lets tests run everything on either path; 0 is never. */
    private static final int BUSY_AFTER = Integer.getInteger("io.tickbus.internal.busyAfter", 512);

    private static final int MAX_CLASSES = 2048;
    private static final Map<Long, ListRunner> BY_SHAPE = new ConcurrentHashMap<>();

    static {
        // It may first be needed when the heap is used up, so that no class can load.
        Objects.requireNonNull(CallSites.class);
    }

    /** Null if no class is to be generated. */
    private final byte @Nullable [] template;

    private RunnerClasses(boolean generates) {
        template = generates && BUSY_AFTER > 0 ? Template.BYTES : null;
    }

    /** Its callers name no class of this package in a signature, so that they load without it. */
    public static Accelerator create(boolean generates) {
        return new RunnerClasses(generates);
    }

    private static final class Template {
        static final byte @Nullable [] BYTES = proven("UnrolledRunner.class");
        static final byte @Nullable [] FOR_VALUES = proven("UnrolledValueRunner.class");
        static final byte @Nullable [] FOR_WITNESSES = proven("UnrolledWitnessRunner.class");

        /** Defines one copy now, which also spares a frame the JVM's first and slowest definition. */
        private static byte @Nullable [] proven(String name) {
            // By name and not by class, so that a shrinker drops the template rather than optimise what it cannot see
            // run.
            try (InputStream file = RunnerClasses.class.getResourceAsStream(name)) {
                byte[] template = file == null ? null : file.readAllBytes();
                return template == null || define(template) == ListRunner.PLAIN ? null : template;
            } catch (IOException | LinkageError unreadable) {
                return null;
            }
        }
    }

    @NotOnAndroid
    private static ListRunner define(byte[] template) {
        try {
            Class<?> copy =
                    MethodHandles.lookup().defineHiddenClass(template, true).lookupClass();
            return (ListRunner) copy.getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException | RuntimeException | Error cannot) {
            return ListRunner.PLAIN;
        }
    }

    @Override
    protected int busyAfter() {
        return template == null ? 0 : BUSY_AFTER;
    }

    @Override
    protected ListRunner known(Handler<?>[] handlers) {
        return template == null ? ListRunner.PLAIN : BY_SHAPE.getOrDefault(shapeOf(handlers), ListRunner.PLAIN);
    }

    @Override
    protected ListRunner compile(Handler<?>[] handlers) {
        ListRunner known = known(handlers);
        if (known != ListRunner.PLAIN || template == null || BY_SHAPE.size() >= MAX_CLASSES) {
            return known;
        }
        byte[] bytes = areWitnesses(handlers)
                ? Template.FOR_WITNESSES
                : ValueAdapter.areAll(handlers) ? Template.FOR_VALUES : template;
        ListRunner made = bytes == null ? ListRunner.PLAIN : define(bytes);
        if (made != ListRunner.PLAIN) {
            BY_SHAPE.putIfAbsent(shapeOf(handlers), made);
        }
        return made;
    }

    /** In an inbox, either every handler is one or none is. */
    private static boolean areWitnesses(Handler<?>[] handlers) {
        return handlers.length > 0 && handlers[0] instanceof Witness;
    }

    /** The lowest two bits tell the template, so that no collision can give a list the wrong one. */
    private static long shapeOf(Handler<?>[] handlers) {
        boolean values = ValueAdapter.areAll(handlers);
        boolean witnesses = areWitnesses(handlers);
        long shape = 0;
        for (Handler<?> handler : handlers) {
            Object called = values ? Adapter.sourceOf(handler) : Witness.behind(handler);
            shape = (shape + called.getClass().hashCode()) * 0x9E3779B97F4A7C15L;
        }
        return shape << 2 | (witnesses ? 2 : 0) | (values ? 1 : 0);
    }

    @Override
    protected long run(int site, Runner runner, CallList list, BatchHandler batch, Slot first, long sequence) {
        return CallSites.run(site, runner, list, batch, first, sequence);
    }

    @Override
    protected void call(int site, ListRunner runner, CallList list, Delivery delivery, Message<Object> message) {
        CallSites.call(site, runner, list, delivery, message);
    }
}
