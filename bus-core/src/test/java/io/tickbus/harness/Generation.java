package io.tickbus.harness;

import java.util.Optional;
import java.util.Set;

/** When the bus generates a class for a topic's handlers. The suite runs with several settings. */
public final class Generation {
    /** How many messages make a topic busy; with 0, none ever is. */
    public static final String PROPERTY = "io.tickbus.internal.busyAfter";

    /** What this JVM runs with. */
    public static final int BUSY_AFTER = Integer.getInteger(PROPERTY, 512);

    /** Marks a slow test of a limit that is the same however handlers are called, which runs with one setting only. */
    public static final String IRRELEVANT = "any-path";

    private static final StackWalker WALKER = StackWalker.getInstance(
            Set.of(StackWalker.Option.SHOW_HIDDEN_FRAMES, StackWalker.Option.RETAIN_CLASS_REFERENCE));

    private Generation() {}

    /** Returns the generated class that called the running handler, if one did. */
    public static Optional<Class<?>> caller() {
        return WALKER.walk(frames -> frames.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                .filter(type -> type.isHidden() && type.getName().matches(".*\\.Unrolled(Value|Witness)?Runner/.*"))
                .findFirst());
    }

    /** Returns the flag that sets this for a JVM of its own. */
    public static String after(int messages) {
        return "-D" + PROPERTY + "=" + messages;
    }
}
