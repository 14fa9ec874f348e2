package io.tickbus.internal.util;

import java.util.Map;
import java.util.function.Predicate;

/** Finds threads that are inside {@link System#exit}. They wait for the shutdown hooks, so no hook may wait for them. */
public final class Exits {
    private Exits() {}

    public static boolean isAnyExiting(Predicate<Thread> threads) {
        if (!isShuttingDown()) {
            return false;
        }
        for (Map.Entry<Thread, StackTraceElement[]> stack :
                Thread.getAllStackTraces().entrySet()) {
            if (threads.test(stack.getKey())) {
                for (StackTraceElement frame : stack.getValue()) {
                    if (frame.getClassName().equals("java.lang.Runtime")
                            && frame.getMethodName().equals("exit")) {
                        return true;
                    }
                }
            }
        }
        return false;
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
