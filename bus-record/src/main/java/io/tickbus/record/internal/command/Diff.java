package io.tickbus.record.internal.command;

import io.tickbus.record.internal.command.Source.Item;
import io.tickbus.record.internal.file.RecordingFile;
import io.tickbus.record.internal.file.RowViewer;
import io.tickbus.record.internal.file.Setup;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Column;
import io.tickbus.record.internal.rows.Row;
import io.tickbus.record.internal.rows.StoredValues;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Show the first place where two recordings, or two snapshots, differ, and exit 1.")
final class Diff implements Callable<Integer> {
    private static final Set<Object> ZEROS = Set.of(0L, 0f, 0d, false);

    @Parameters(index = "0", paramLabel = "FIRST")
    Path firstPath = Path.of("");

    @Parameters(index = "1", paramLabel = "SECOND")
    Path secondPath = Path.of("");

    private final Writer out;
    private final PrintWriter err;

    Diff(Writer out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    @Override
    public Integer call() throws IOException {
        try (Source first = Source.open(firstPath, RowViewer.NONE);
                Source second = Source.open(secondPath, RowViewer.NONE)) {
            if (first.getClass() != second.getClass()) {
                throw new IOException("one file is a recording and the other a snapshot; give two of a kind");
            }
            first.warn(err);
            second.warn(err);
            boolean same = (first instanceof RecordingSource one && second instanceof RecordingSource other)
                    ? compareRecordings(one, other)
                    : compareSnapshots(first, second);
            out.flush();
            return same ? 0 : 1;
        }
    }

    private boolean compareRecordings(RecordingSource first, RecordingSource second) throws IOException {
        long start = Math.max(first.file.firstFrame(), second.file.firstFrame());
        if (first.file.setup().inputsOnly() != second.file.setup().inputsOnly()) {
            throw new IOException("only one of the two recordings is inputs-only; record both the same way");
        } else if (start > 0 && start >= Math.min(first.file.frames(), second.file.frames())) {
            throw new IOException(
                    "the recordings have no frame in common, since one has been trimmed to frame " + start);
        }
        first.file.seek(start, null);
        second.file.seek(start, null);
        while (true) {
            long frame = first.entries.frame();
            Item one = nextOfNote(first);
            Item other = nextOfNote(second);
            if (one != other || !same(one, first, second)) {
                long message = Math.min(messageOf(one, first), messageOf(other, second));
                out.write("frame " + frame + " differs" + (message == Long.MAX_VALUE ? "" : " at message " + message)
                        + "\n");
                print(one, first, other, second);
                return false;
            } else if (one == Item.END) {
                out.write("the same messages in " + (frame - start) + " frames"
                        + (start > 0 ? ", from frame " + start : "") + "\n");
                return true;
            }
        }
    }

    /** What an inputs-only recording stores for the sake of a checkpoint is in its checksums too. */
    private static Item nextOfNote(RecordingSource source) throws IOException {
        Setup setup = source.file.setup();
        Item item = source.next();
        while (item == Item.ROW
                && setup.inputsOnly()
                && !setup.inputs().contains(source.row().schema().name())) {
            item = source.next();
        }
        return item;
    }

    private static long messageOf(Item item, RecordingSource source) {
        return item == Item.ROW || item == Item.GAP ? source.entries.messages() - 1 : Long.MAX_VALUE;
    }

    private boolean compareSnapshots(Source first, Source second) throws IOException {
        for (long place = 0; ; place++) {
            Item one = first.next();
            Item other = second.next();
            if (one != other || !same(one, first, second)) {
                out.write("entry " + place + " differs\n");
                print(one, first, other, second);
                return false;
            } else if (one == Item.END) {
                out.write("the same values and timers\n");
                return true;
            }
        }
    }

    private static boolean same(Item item, Source first, Source second) throws CodecException {
        if (item != Item.ROW && item != Item.GAP) {
            return item == Item.END
                    || item == Item.END_OF_FRAME
                    || first.numbers().equals(second.numbers());
        }
        Row one = first.row();
        Row other = second.row();
        return first.numbers().equals(second.numbers())
                && one.schema().name().equals(other.schema().name())
                && one.hasTarget() == other.hasTarget()
                && one.target() == other.target()
                && one.isForget() == other.isForget()
                && (one.isForget() || (hasValuesOf(first, second) && hasValuesOf(second, first)));
    }

    /** Fields go by name, and one that a row lacks is zero there. */
    private static boolean hasValuesOf(Source source, Source model) throws CodecException {
        List<Column> columns = model.row().schema().columns();
        for (int index = 0; index < columns.size(); index++) {
            int place = source.row().schema().indexOf(columns.get(index).name());
            Object value = model.row().get(index);
            Object own = place < 0 ? null : source.row().get(place);
            boolean same = (value instanceof byte[] object && own instanceof byte[] ownObject)
                    ? StoredValues.same(model.version(), object, source.version(), ownObject)
                    : place < 0 ? (value == null || ZEROS.contains(value)) : Objects.equals(value, own);
            if (!same) {
                return false;
            }
        }
        return true;
    }

    private void print(Item one, Source first, Item other, Source second) throws IOException {
        print("< ", one, first);
        print("> ", other, second);
    }

    private void print(String side, Item item, Source source) throws IOException {
        out.write(side);
        try {
            switch (item) {
                case ROW, GAP, TIMELINE -> new Json(out).writeLine(source, item);
                case CHECKSUM ->
                    out.write("messages that are not stored, with checksum "
                            + Long.toHexString(source.numbers().get(0)) + "\n");
                case END_OF_FRAME -> out.write("the end of the frame\n");
                case END ->
                    out.write("the end of the " + (source instanceof RecordingSource ? "recording\n" : "snapshot\n"));
            }
        } catch (CodecException malformed) {
            throw RecordingFile.unreadable(source.path(), malformed);
        }
    }
}
