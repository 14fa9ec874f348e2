package io.tickbus.record.internal.rows;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes text from a file or a peer safe for an error or a terminal: one line, of bounded length. */
public final class Printable {
    private static final int MAX_LENGTH = 1024;
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

    private Printable() {}

    public static String quote(@Nullable String text) {
        return '"' + of(text) + '"';
    }

    public static String of(@Nullable String text) {
        String whole = String.valueOf(text);
        String cut = whole.length() > MAX_LENGTH ? whole.substring(0, MAX_LENGTH) + "..." : whole;
        return UNSAFE.matcher(cut).replaceAll(found -> Matcher.quoteReplacement(escape(found.group())));
    }

    private static String escape(String character) {
        return character
                .chars()
                .mapToObj(unit -> String.format("\\u%04x", unit))
                .collect(Collectors.joining());
    }
}
