package io.tickbus.record.internal.command;

import io.tickbus.record.internal.rows.Printable;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Frames, or milliseconds since a recorder started, from the first to the last. */
record Range(long first, long last) {
    static final Range ALL = new Range(0, Long.MAX_VALUE);

    private static final long SECOND = 1000;
    private static final Pattern DOTS = Pattern.compile("\\s*(?:\\.\\.|(?<=\\d)\\s*-)\\s*");

    /** Reads what {@link #parse} does, with numbers of frames. */
    static final class OfFrames implements ITypeConverter<Range> {
        private static final Pattern FRAME = Pattern.compile("\\d{1,18}");

        @Override
        public Range convert(String text) {
            return parse(text, OfFrames::frame, "frames; write 7, 100..200, 100.. or ..200");
        }

        private static @Nullable Range frame(String text) {
            return FRAME.matcher(text).matches() ? new Range(Long.parseLong(text), Long.parseLong(text)) : null;
        }
    }

    /** Reads what {@link #parse} does, with times. Each lasts as long as its last digit: 47:55 is all of that second. */
    static final class OfTime implements ITypeConverter<Range> {
        private static final Pattern TIME = Pattern.compile(
                "(?:(?:(\\d{1,6}):(?=[0-5]\\d:))?(\\d{1,8}):(?=[0-5]\\d(?!\\d)))?(\\d{1,9})(?:[.,](\\d{1,3}))?");

        @Override
        public Range convert(String text) {
            return parse(
                    text, OfTime::time, "times since the recording began; write 47:50..47:55, 1:02:03.5.. or ..90");
        }

        private static @Nullable Range time(String text) {
            Matcher time = TIME.matcher(text);
            if (!time.matches()) {
                return null;
            }
            long seconds = 0;
            for (int group = 1; group <= 3; group++) {
                seconds = 60 * seconds + Long.parseLong(Objects.requireNonNullElse(time.group(group), "0"));
            }
            String fraction = Objects.requireNonNullElse(time.group(4), "");
            return new Range(
                    seconds * SECOND + Long.parseLong((fraction + "000").substring(0, 3)),
                    seconds * SECOND + Long.parseLong((fraction + "999").substring(0, 3)));
        }
    }

    /** Reads one point, or two with dots or a dash between them, of which either may be left out. */
    private static Range parse(String text, Function<String, @Nullable Range> point, String cure) {
        List<String> ends = List.of(DOTS.split(text.strip(), -1));
        boolean isSpan = ends.size() == 2;
        Range from = isSpan && ends.get(0).isEmpty() ? ALL : point.apply(ends.get(0));
        Range to = !isSpan ? from : ends.get(1).isEmpty() ? ALL : point.apply(ends.get(1));
        if (ends.size() > 2 || from == null || to == null || from.first > to.last) {
            throw new TypeConversionException(Printable.quote(text) + " is not a range of " + cure);
        }
        return new Range(from.first, to.last);
    }

    /** Returns a time as {@link OfTime} reads it. */
    static String clock(long millis) {
        Duration time = Duration.ofMillis(millis);
        String minutes = String.format(
                Locale.ROOT, time.toHours() > 0 ? "%d:%02d" : "%2$d", time.toHours(), time.toMinutesPart());
        return String.format(Locale.ROOT, "%s:%02d.%03d", minutes, time.toSecondsPart(), time.toMillisPart());
    }
}
