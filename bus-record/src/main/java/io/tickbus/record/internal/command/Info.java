package io.tickbus.record.internal.command;

import io.tickbus.record.internal.file.Entry;
import io.tickbus.record.internal.file.Format;
import io.tickbus.record.internal.file.RecordingFile;
import io.tickbus.record.internal.file.Setup;
import io.tickbus.record.internal.rows.Printable;
import io.tickbus.record.internal.rows.TopicSchema;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "info", description = "Show a recording's frames, size and notes, and a table by topic.")
final class Info implements Callable<Integer> {
    /** Bounds the memory. Further topics share a line. */
    private static final int MAX_LINES = 4096;

    private static final int MAX_WIDTH = 48;

    @Parameters(paramLabel = "FILE")
    Path path = Path.of("");

    private final Writer out;
    private final Map<String, Line> lines = new HashMap<>();
    private final Line others = new Line("(other topics)", "", "");
    private long unstored;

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
        try (RecordingFile file = RecordingFile.open(path)) {
            count(file);
            long stored = others.messages
                    + lines.values().stream().mapToLong(line -> line.messages).sum();
            print("format", "version " + Format.VERSION + (file.setup().inputsOnly() ? ", inputs only" : ""));
            print("size", file.size() + " bytes");
            print("frames", String.valueOf(file.frames()));
            print("messages", stored + (unstored > 0 ? " stored, " + unstored + " more in checksums" : ""));
            print("complete", file.damage() == null ? "yes" : "no: " + file.damage());
            for (Map.Entry<String, String> note : file.setup().notes().entrySet()) {
                print("note", Printable.of(note.getKey()) + " = " + Printable.of(note.getValue()));
            }
            for (String name : file.setup().excluded().stream().sorted().toList()) {
                print("excluded", Printable.of(name));
            }
            printTable();
        }
        out.flush();
        return 0;
    }

    private void count(RecordingFile file) throws IOException {
        for (int entry = file.next(); entry != Entry.END; entry = file.next()) {
            if (entry == Entry.MESSAGE) {
                lineOf(file.entries().row().schema(), file.setup()).messages++;
            } else if (entry == Entry.UNSTORED) {
                unstored += file.entries().argument();
            }
        }
    }

    private Line lineOf(TopicSchema schema, Setup setup) {
        Line line = lines.get(schema.name());
        if (line == null && lines.size() < MAX_LINES) {
            String fields = schema.columns().stream()
                    .map(column -> schema.carriesValue()
                            ? column.describeType()
                            : column.name() + ": " + column.describeType())
                    .collect(Collectors.joining(", "));
            String role = setup.inputs().contains(schema.name()) ? "input" : "";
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
