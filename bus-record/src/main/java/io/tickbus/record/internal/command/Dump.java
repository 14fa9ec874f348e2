package io.tickbus.record.internal.command;

import io.tickbus.record.internal.file.Entry;
import io.tickbus.record.internal.file.RecordingFile;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Printable;
import io.tickbus.record.internal.rows.Row;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;
import tools.jackson.core.exc.JacksonIOException;

@Command(name = "dump", description = "Print a recording's messages as JSON Lines.")
final class Dump implements Callable<Integer> {
    @Parameters(paramLabel = "FILE")
    Path path = Path.of("");

    @Option(names = "--topic", paramLabel = "NAME", description = "Only this topic. May be repeated.")
    Set<String> topics = new HashSet<>();

    @Option(names = "--target", paramLabel = "ID", description = "Only messages to this target. May be repeated.")
    Set<Long> targets = new HashSet<>();

    @Option(
            names = "--frames",
            paramLabel = "FIRST..LAST",
            converter = FramesConverter.class,
            description = "Only these frames, as in 7, 100..200, 100.. or ..200.")
    Frames frames = new Frames(0, Long.MAX_VALUE);

    private final Writer out;
    private final PrintWriter err;

    record Frames(long first, long last) {}

    static final class FramesConverter implements ITypeConverter<Frames> {
        private static final Pattern RANGE = Pattern.compile("(\\d{1,18})?(\\.\\.|(?<=\\d)-)?(\\d{1,18})?");

        @Override
        public Frames convert(String text) {
            Matcher range = RANGE.matcher(text);
            if (!text.isEmpty() && range.matches() && (range.group(2) != null || range.group(3) == null)) {
                long first = range.group(1) == null ? 0 : Long.parseLong(range.group(1));
                long open = range.group(2) == null ? first : Long.MAX_VALUE;
                long last = range.group(3) == null ? open : Long.parseLong(range.group(3));
                if (first <= last) {
                    return new Frames(first, last);
                }
            }
            throw new TypeConversionException(
                    Printable.quote(text) + " is not a range of frames; write 7, 100..200, 100.. or ..200");
        }
    }

    Dump(Writer out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    @Override
    public Integer call() throws IOException {
        try (RecordingFile file = RecordingFile.open(path)) {
            try {
                print(file);
            } catch (CodecException malformed) {
                throw file.unreadable(malformed);
            } catch (JacksonIOException unwritable) {
                throw unwritable.getCause();
            } finally {
                out.flush();
            }
            warnIfDamaged(file, path, err);
        }
        return 0;
    }

    private void print(RecordingFile file) throws IOException {
        Json json = new Json(out);
        file.seek(Math.min(frames.first, file.frames()), null);
        for (int entry = file.next();
                entry != Entry.END && file.entries().frame() <= frames.last;
                entry = file.next()) {
            if (entry == Entry.MESSAGE && isWanted(file.entries().row())) {
                json.write(file.entries());
                out.write('\n');
            }
        }
    }

    private boolean isWanted(Row row) {
        return (topics.isEmpty() || topics.contains(row.schema().name()))
                && (targets.isEmpty() || (row.hasTarget() && targets.contains(row.target())));
    }

    static void warnIfDamaged(RecordingFile file, Path path, PrintWriter err) {
        if (file.damage() != null) {
            err.println("tickbus: " + Printable.quote(path.toString()) + " is not complete, and has " + file.frames()
                    + " whole frames: " + file.damage());
        }
    }
}
