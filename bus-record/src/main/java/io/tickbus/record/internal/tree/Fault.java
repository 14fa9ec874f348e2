package io.tickbus.record.internal.tree;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** A part of an object cannot be written or read. Each level that this passes through adds its step of the path. */
public final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MAX_PATH = 300;
    private static final int MAX_QUOTED = 200;

    private final transient Deque<String> steps = new ArrayDeque<>();
    private final boolean unresolved;

    /** Takes what is wrong and, after a semicolon, the cure. */
    public Fault(String reason) {
        this(reason, null, false);
    }

    public Fault(String reason, @Nullable Throwable cause) {
        this(reason, cause, false);
    }

    private Fault(String reason, @Nullable Throwable cause, boolean unresolved) {
        super(reason, cause, false, false);
        this.unresolved = unresolved;
    }

    /** The bytes are sound, but the game has no object for a stand-in. */
    public static Fault unresolved(String reason, @Nullable Throwable cause) {
        return new Fault(reason, cause, true);
    }

    /** Returns a fault as it is. Anything else comes from a library or the game's code, and becomes one. */
    public static Fault of(Throwable failure) {
        if (failure instanceof Fault fault) {
            return fault;
        }
        // Jackson's messages quote the bytes as they are, so its exceptions are not kept as causes.
        boolean jackson = failure instanceof JacksonException;
        String text = jackson ? String.valueOf(failure.getMessage()) : failure.toString();
        return new Fault(text.replaceAll("\n at \\[.*?\\] ?", " "), jackson ? null : failure);
    }

    /** Shortens text from the bytes, so that it leaves room for the cure. */
    public static String cut(Object text) {
        String whole = String.valueOf(text);
        return whole.length() > MAX_QUOTED ? whole.substring(0, MAX_QUOTED) + "..." : whole;
    }

    public Fault inField(String name) {
        steps.addFirst("." + cut(name));
        return this;
    }

    public Fault inItem(Object label) {
        steps.addFirst("[" + cut(label) + "]");
        return this;
    }

    public boolean isUnresolved() {
        return unresolved;
    }

    /** Returns, for example, {@code at items[2].wand: the reason}. */
    public String describe() {
        String path = String.join("", steps).replaceFirst("^\\.", "");
        if (path.length() > MAX_PATH) {
            path = path.substring(0, MAX_PATH / 2) + " ... " + path.substring(path.length() - MAX_PATH / 2);
        }
        return (path.isEmpty() ? "" : "at " + path + ": ") + getMessage();
    }
}
