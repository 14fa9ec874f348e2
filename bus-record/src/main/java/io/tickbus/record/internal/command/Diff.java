package io.tickbus.record.internal.command;

import io.tickbus.record.internal.file.Entry;
import io.tickbus.record.internal.file.EntryReader;
import io.tickbus.record.internal.file.RecordingFile;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Column;
import io.tickbus.record.internal.rows.Row;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "diff", description = "Show the first frame and message in which two recordings differ, and exit 1.")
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
        try (RecordingFile first = RecordingFile.open(firstPath);
                RecordingFile second = RecordingFile.open(secondPath)) {
            if (first.setup().inputsOnly() != second.setup().inputsOnly()) {
                throw new IOException("only one of the two recordings is inputs-only; record both the same way");
            }
            Dump.warnIfDamaged(first, firstPath, err);
            Dump.warnIfDamaged(second, secondPath, err);
            int status = compare(first, second);
            out.flush();
            return status;
        }
    }

    private int compare(RecordingFile first, RecordingFile second) throws IOException {
        while (true) {
            long frame = first.entries().frame();
            int one = nextOfNote(first);
            int other = nextOfNote(second);
            if (one != other || !same(one, first.entries(), second.entries())) {
                out.write("frame " + frame + " differs" + place(one, first, other, second) + "\n");
                print("< ", one, first);
                print("> ", other, second);
                return 1;
            } else if (one == Entry.END) {
                out.write("the same messages in " + first.frames() + " frames\n");
                return 0;
            }
        }
    }

    private static int nextOfNote(RecordingFile file) throws IOException {
        int entry = file.next();
        while (entry != Entry.MESSAGE && entry != Entry.CHECKSUM && entry != Entry.FRAME && entry != Entry.END) {
            entry = file.next();
        }
        return entry;
    }

    private static String place(int one, RecordingFile first, int other, RecordingFile second) {
        long message = Math.min(
                one == Entry.MESSAGE ? first.entries().messages() : Long.MAX_VALUE,
                other == Entry.MESSAGE ? second.entries().messages() : Long.MAX_VALUE);
        return message == Long.MAX_VALUE ? "" : " at message " + (message - 1);
    }

    private static boolean same(int entry, EntryReader first, EntryReader second) {
        if (entry != Entry.MESSAGE) {
            return entry != Entry.CHECKSUM || first.argument() == second.argument();
        }
        Row one = first.row();
        Row other = second.row();
        return first.messages() == second.messages()
                && one.schema().name().equals(other.schema().name())
                && one.hasTarget() == other.hasTarget()
                && one.target() == other.target()
                && one.isForget() == other.isForget()
                && (one.isForget() || (hasValuesOf(one, other) && hasValuesOf(other, one)));
    }

    /** Fields go by name, and one that a row lacks is zero there. */
    private static boolean hasValuesOf(Row row, Row model) {
        List<Column> columns = model.schema().columns();
        for (int index = 0; index < columns.size(); index++) {
            int own = row.schema().indexOf(columns.get(index).name());
            Object value = model.get(index);
            if (!(own < 0 ? isZero(value) : Objects.deepEquals(value, row.get(own)))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isZero(@Nullable Object value) {
        return value == null || ZEROS.contains(value);
    }

    private void print(String side, int entry, RecordingFile file) throws IOException {
        out.write(side);
        try {
            switch (entry) {
                case Entry.MESSAGE -> new Json(out).write(file.entries());
                case Entry.CHECKSUM ->
                    out.write("messages that are not stored, with checksum "
                            + Long.toHexString(file.entries().argument()));
                case Entry.FRAME -> out.write("the end of the frame");
                default -> out.write("the end of the recording");
            }
        } catch (CodecException malformed) {
            throw file.unreadable(malformed);
        }
        out.write('\n');
    }
}
