package io.tickbus.record.internal.command;

import io.tickbus.record.internal.command.Source.Item;
import io.tickbus.record.internal.file.Checkpoint;
import io.tickbus.record.internal.file.Entry;
import io.tickbus.record.internal.file.RecordingFile;
import io.tickbus.record.internal.file.RowViewer;
import io.tickbus.record.internal.file.Setup;
import io.tickbus.record.internal.rows.Printable;
import io.tickbus.record.internal.rows.TopicSchema;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "info",
        description = "Show a file's size, frames, notes and checkpoints or timelines, and a table by topic.")
final class Info implements Callable<Integer> {
    /** Bounds the memory. Further topics share a line. */
    private static final int MAX_LINES = 4096;

    private static final int MAX_WIDTH = 48;

    @Parameters(paramLabel = "FILE")
    Path path = Path.of("");

    private final Writer out;
    private final Map<String, Line> lines = new HashMap<>();
    private final Line others = new Line("(other topics)", "", "");

    private static final class Line {
        final String topic;
        final String role;
        final String fields;
        long messages;

        Line(String topic, String role, String fields) {
            this.topic = topic;
            this.role = role;
            this.fields = fields;
        }
    }

    Info(Writer out) {
        this.out = out;
    }

    @Override
    public Integer call() throws IOException {
        try (Source source = Source.open(path, RowViewer.NONE)) {
            boolean inputsOnly = source instanceof RecordingSource recording
                    && recording.file.setup().inputsOnly();
            String kind = source instanceof SnapshotSource ? ", a snapshot" : inputsOnly ? ", inputs only" : "";
            print("format", "version " + source.version() + kind);
            print("size", Files.size(path) + " bytes");
            if (source instanceof RecordingSource recording) {
                printRecording(recording.file);
            } else if (source instanceof SnapshotSource snapshot) {
                printSnapshot(snapshot);
            }
            printTable();
        }
        out.flush();
        return 0;
    }

    private void printRecording(RecordingFile file) throws IOException {
        Setup setup = file.setup();
        if (file.version() > 1) {
            print("started", Instant.ofEpochMilli(setup.startedMillis()).toString());
            print("time", Range.clock(file.firstMillis()) + ".." + Range.clock(file.lastMillis()));
        }
        print(
                "frames",
                (file.frames() - file.firstFrame())
                        + (file.firstFrame() > 0 ? ", from frame " + file.firstFrame() : "")
                        + (file.isUnfinished() ? "; the last, frame " + (file.frames() - 1) + ", never ended" : ""));
        print("messages", countMessages(file));
        print("complete", file.damage() == null ? "yes" : "no: " + file.damage());
        for (Map.Entry<String, String> note : setup.notes().entrySet()) {
            print("note", Printable.of(note.getKey()) + " = " + Printable.of(note.getValue()));
        }
        for (String name : setup.excluded().stream().sorted().toList()) {
            print("excluded", Printable.of(name));
        }
        for (Checkpoint checkpoint : file.checkpoints()) {
            print(
                    "checkpoint",
                    "frame " + checkpoint.frame() + ", at " + Range.clock(checkpoint.millis()) + ", "
                            + checkpoint.size() + " bytes");
        }
    }

    private String countMessages(RecordingFile file) throws IOException {
        long stored = 0;
        long unstored = 0;
        long gaps = 0;
        for (int entry = file.next(); entry != Entry.END; entry = file.next()) {
            if (entry == Entry.MESSAGE || entry == Entry.GAP) {
                lineOf(file.entries().row().schema(), file.setup().inputs()).messages++;
            }
            stored += entry == Entry.MESSAGE ? 1 : 0;
            gaps += entry == Entry.GAP ? 1 : 0;
            unstored += entry == Entry.UNSTORED ? file.entries().argument() : 0;
        }
        return stored
                + (unstored + gaps > 0 ? " stored" : "")
                + (unstored > 0 ? ", " + unstored + " more in checksums" : "")
                + (gaps > 0 ? ", " + gaps + " more that could not be" : "");
    }

    private void printSnapshot(SnapshotSource snapshot) throws IOException {
        long values = 0;
        long timers = 0;
        for (Item item = snapshot.next(); item != Item.END; item = snapshot.next()) {
            if (item == Item.TIMELINE) {
                print("timeline", snapshot.entries.timeline() + ", at tick " + snapshot.entries.argument(0));
            } else {
                lineOf(snapshot.row().schema(), Set.of()).messages++;
                timers += snapshot.isTimer() ? 1 : 0;
                values += snapshot.isTimer() ? 0 : 1;
            }
        }
        print("retained", String.valueOf(values));
        print("timers", String.valueOf(timers));
    }

    private Line lineOf(TopicSchema schema, Set<String> inputs) {
        Line line = lines.get(schema.name());
        if (line == null && lines.size() < MAX_LINES) {
            String fields = schema.columns().stream()
                    .map(column -> schema.carriesValue()
                            ? column.describeType()
                            : column.name() + ": " + column.describeType())
                    .collect(Collectors.joining(", "));
            String role = inputs.contains(schema.name()) ? "input" : "";
            line = new Line(Printable.of(schema.name()), role, Printable.of(fields));
            lines.put(schema.name(), line);
        }
        return line == null ? others : line;
    }

    private void printTable() throws IOException {
        List<Line> sorted = lines.values().stream()
                .sorted(Comparator.<Line>comparingLong(line -> -line.messages).thenComparing(line -> line.topic))
                .collect(Collectors.toCollection(ArrayList::new));
        if (others.messages > 0) {
            sorted.add(others);
        }
        int width = sorted.stream().mapToInt(line -> line.topic.length()).reduce("topic".length(), Math::max);
        String layout = "%-" + Math.min(width, MAX_WIDTH) + "s  %12s  %-5s  %s";
        out.write("\n");
        printRow(layout, "topic", "messages", "", "fields");
        for (Line line : sorted) {
            printRow(layout, line.topic, line.messages, line.role, line.fields);
        }
    }

    private void printRow(String layout, Object... cells) throws IOException {
        out.write(String.format(Locale.ROOT, layout, cells).stripTrailing() + "\n");
    }

    private void print(String label, String value) throws IOException {
        printRow("%-9s %s", label, value);
    }
}
