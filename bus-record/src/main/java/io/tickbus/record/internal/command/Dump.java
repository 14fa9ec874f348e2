package io.tickbus.record.internal.command;

import io.tickbus.record.internal.command.Source.Item;
import io.tickbus.record.internal.file.EntryReader;
import io.tickbus.record.internal.file.RecordingFile;
import io.tickbus.record.internal.rows.CodecException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "dump", description = "Print a recording's messages, or a snapshot's values and timers, as JSON Lines.")
final class Dump implements Callable<Integer> {
    @Parameters(paramLabel = "FILE")
    Path path = Path.of("");

    @Mixin
    Selection selection = new Selection();

    @Option(
            names = "--frames",
            paramLabel = "FIRST..LAST",
            converter = Range.OfFrames.class,
            description = "Only these frames, as in 7, 100..200, 100.. or ..200.")
    @Nullable
    Range frames;

    @Option(
            names = "--time",
            paramLabel = "FIRST..LAST",
            converter = Range.OfTime.class,
            description =
                    "Only the frames that began so long after the recorder did, as in 47:50..47:55 or 1:02:03.., and print their times.")
    @Nullable
    Range time;

    private final Writer out;
    private final PrintWriter err;

    Dump(Writer out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    @Override
    public Integer call() throws IOException {
        try (Source source = Source.open(path, selection::see)) {
            selection.check();
            try {
                if (source instanceof RecordingSource recording) {
                    printRecording(recording);
                } else {
                    printSnapshot(source);
                }
            } catch (CodecException malformed) {
                throw RecordingFile.unreadable(path, malformed);
            } finally {
                out.flush();
            }
            source.warn(err);
        }
        return 0;
    }

    private void printRecording(RecordingSource source) throws IOException {
        RecordingFile file = source.file;
        Range wantedFrames = Objects.requireNonNullElse(frames, Range.ALL);
        Range wantedTime = Objects.requireNonNullElse(time, Range.ALL);
        if (time != null && file.version() == 1) {
            throw new IOException("a recording of format version 1 has no times; use --frames");
        } else if (wantedTime.first() > file.lastMillis() || wantedTime.last() < file.firstMillis()) {
            throw new IOException("the recording runs from " + Range.clock(file.firstMillis()) + " to "
                    + Range.clock(file.lastMillis()) + " after the recorder's start; give a time in between");
        } else if (wantedFrames.last() < file.firstFrame()) {
            throw new IOException("those frames have been trimmed off; give frames from " + file.firstFrame() + " on");
        }
        source.showsTime = time != null;
        Json json = new Json(out);
        EntryReader at = source.entries;
        file.seek(Math.min(Math.max(wantedFrames.first(), file.firstFrame()), file.frames()), null);
        for (Item item = source.next();
                item != Item.END && at.frame() <= wantedFrames.last() && at.millis() <= wantedTime.last();
                item = source.next()) {
            if ((item == Item.ROW || item == Item.GAP)
                    && at.millis() >= wantedTime.first()
                    && selection.wants(source.row(), source.version())) {
                json.writeLine(source, item);
            }
        }
    }

    private void printSnapshot(Source source) throws IOException {
        if (frames != null || time != null) {
            throw new IOException("a snapshot has no frames or times; leave out --frames and --time");
        }
        Json json = new Json(out);
        for (Item item = source.next(); item != Item.END; item = source.next()) {
            if (item == Item.ROW ? selection.wants(source.row(), source.version()) : selection.isOfAll()) {
                json.writeLine(source, item);
            }
        }
    }
}
