package io.tickbus.internal.util;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Finds threads that are inside {@link System#exit}. They wait for the shutdown hooks, so no hook may wait for them. */
public final class Exits {
    private Exits() {}

    /** Takes no lambda, which the first long wait of a JVM would have to link, perhaps with the heap full. */
    public static List<Thread> threads() {
        if (!isShuttingDown()) {
            return List.of();
        }
        List<Thread> exiting = new ArrayList<>();
        for (Map.Entry<Thread, StackTraceElement[]> stack :
                Thread.getAllStackTraces().entrySet()) {
            for (StackTraceElement frame : stack.getValue()) {
                if (frame.getClassName().equals("java.lang.Runtime")
                        && frame.getMethodName().equals("exit")) {
                    exiting.add(stack.getKey());
                }
            }
        }
        return exiting;
    }

    private static boolean isShuttingDown() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread()); // a running thread is no pending hook
            return false;
        } catch (IllegalStateException shuttingDown) {
            return true;
        }
    }
}
