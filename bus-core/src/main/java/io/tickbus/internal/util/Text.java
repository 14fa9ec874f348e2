package io.tickbus.internal.util;

import org.jspecify.annotations.Nullable;

/** Turns users' names and values into text that is safe in an error or a log: one line, of bounded length. */
public final class Text {
    private static final int MAX_LENGTH = Checks.MAX_NAME_LENGTH;

    private Text() {}

    public static String quote(@Nullable Object value) {
        return '"' + of(value) + '"';
    }

    public static String of(@Nullable Object value) {
        String text = describe(value);
        StringBuilder line = new StringBuilder();
        for (int at = 0; at < text.length(); ) {
            if (line.length() >= MAX_LENGTH) {
                return line.append("...").toString();
            }
            int character = text.codePointAt(at);
            at += Character.charCount(character);
            switch (Character.getType(character)) {
                case Character.CONTROL,
                        Character.FORMAT,
                        Character.SURROGATE,
                        Character.LINE_SEPARATOR,
                        Character.PARAGRAPH_SEPARATOR ->
                    line.append(character == '\n' ? "\\n" : String.format("\\u%04x", character));
                default -> line.appendCodePoint(character);
            }
        }
        return line.toString();
    }

    /** Names the class of a handler or a value, which unlike its {@code toString} runs none of the user's code. */
    public static String classOf(Object value) {
        return of(value.getClass().getName());
    }

    private static String describe(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        try {
            return String.valueOf(value.toString());
        } catch (Throwable broken) {
            return value.getClass().getName() + " (its toString threw "
                    + broken.getClass().getName() + ")";
        }
    }
}
