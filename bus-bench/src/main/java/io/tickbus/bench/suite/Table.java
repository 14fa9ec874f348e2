package io.tickbus.bench.suite;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A Markdown table, padded so that it reads as well in a terminal. */
final class Table {
    private final List<List<String>> rows = new ArrayList<>();

    Table(List<String> headings) {
        add(headings);
    }

    void add(List<String> cells) {
        rows.add(cells.stream()
                .map(cell -> cell.replace("|", "\\|").replaceAll("\\R", " "))
                .toList());
    }

    /** Leaves out the columns that have nothing under their heading. */
    @Override
    public String toString() {
        List<StringBuilder> lines = new ArrayList<>();
        IntStream.rangeClosed(0, rows.size()).forEach(i -> lines.add(new StringBuilder("|")));
        for (int i = 0; i < rows.get(0).size(); i++) {
            int index = i;
            List<String> column =
                    new ArrayList<>(rows.stream().map(row -> row.get(index)).toList());
            if (column.stream().skip(1).allMatch(String::isEmpty)) {
                continue;
            }
            int width = column.stream().mapToInt(String::length).max().orElseThrow();
            column.add(1, "-".repeat(width));
            for (int line = 0; line < lines.size(); line++) {
                String cell = column.get(line);
                lines.get(line)
                        .append(' ')
                        .append(cell)
                        .append(" ".repeat(width - cell.length()))
                        .append(" |");
            }
        }
        return String.join("\n", lines) + "\n";
    }
}
