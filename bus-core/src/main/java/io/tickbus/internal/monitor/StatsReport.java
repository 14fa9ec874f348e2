package io.tickbus.internal.monitor;

import io.tickbus.BusStats;
import io.tickbus.BusStats.InboxStats;
import io.tickbus.BusStats.TopicStats;
import io.tickbus.internal.util.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Lays out a {@link BusStats} as text. */
public final class StatsReport {
    private StatsReport() {}

    public static String of(BusStats stats) {
        StringJoiner report = new StringJoiner("\n");
        report.add("posted " + count(stats.posted()) + ", refused " + count(stats.refused()) + ", ring size "
                + count(stats.ringSize()) + ", growths " + stats.growths());
        List<List<String>> inboxes = new ArrayList<>();
        for (InboxStats inbox : stats.inboxes()) {
            inboxes.add(List.of(
                    Text.of(inbox.name()),
                    count(inbox.backlog()),
                    count(inbox.peakBacklog()),
                    count(inbox.taken()),
                    count(inbox.errors())));
        }
        table(report, List.of("inbox", "backlog", "peak backlog", "taken", "errors"), inboxes);
        topics(report, "topic", stats.topics());
        for (InboxStats inbox : stats.inboxes()) {
            topics(report, "in " + Text.of(inbox.name()), inbox.topics());
        }
        table(
                report,
                List.of("posted but unheard"),
                stats.unheard().stream().map(topic -> List.of(topic.toString())).collect(Collectors.toList()));
        return report.toString();
    }

    private static void topics(StringJoiner report, String title, List<TopicStats> topics) {
        List<List<String>> rows = new ArrayList<>();
        for (TopicStats row : topics) {
            String millis = String.format(Locale.ROOT, "%,.3f", row.handlerNanos() / 1e6);
            rows.add(List.of(
                    row.topic().toString(), count(row.posted()), count(row.taken()), count(row.heard()), millis));
        }
        table(report, List.of(title, "posted", "taken", "heard", "handler ms"), rows);
    }

    /** Adds nothing if there are no rows. The first column holds names, and the others numbers. */
    private static void table(StringJoiner report, List<String> heading, List<List<String>> rows) {
        if (rows.isEmpty()) {
            return;
        }
        List<List<String>> lines = new ArrayList<>(rows);
        lines.add(0, heading);
        StringBuilder format = new StringBuilder();
        for (int column = 0; column < heading.size(); column++) {
            int width = 0;
            for (List<String> line : lines) {
                width = Math.max(width, line.get(column).length());
            }
            format.append(column == 0 ? "%-" : "  %").append(width).append('s');
        }
        report.add("");
        for (List<String> line : lines) {
            report.add(String.format(format.toString(), line.toArray()).stripTrailing());
        }
    }

    private static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }
}
