package io.tickbus.bench.suite;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tables that set contenders side by side. The first run has every column; later ones, the ranking figure. */
record Comparison(List<Results> runs, Map<String, String> reasons) {
    /** A table for each scenario, and under them the reasons for the rows that Tickbus loses. */
    String of(Section section) {
        List<Case> cases = runs.stream()
                .flatMap(run -> run.cases(section).stream())
                .distinct()
                .toList();
        StringBuilder text = new StringBuilder();
        for (String title : cases.stream().map(Case::title).distinct().toList()) {
            Table table = new Table(headings(section, title));
            cases.stream().filter(id -> id.title().equals(title)).forEach(id -> table.add(row(id)));
            text.append('\n').append(table);
        }
        List<String> winners = cases.stream()
                .filter(id -> runs.stream()
                        .anyMatch(run -> lead(run, id).filter(Comparison::lost).isPresent()))
                .map(Case::contender)
                .distinct()
                .toList();
        text.append(winners.isEmpty() ? "" : "\n");
        List<String> unexplained = new ArrayList<>();
        for (String winner : winners) {
            String reason = reasons.get(section + "." + winner);
            if (reason == null) {
                unexplained.add("`" + winner + "`");
            } else {
                text.append("- Behind `" + winner + "`: " + reason + "\n");
            }
        }
        if (!unexplained.isEmpty()) {
            text.append("- Behind " + String.join(", ", unexplained) + ". No experiment has shown why.\n");
        }
        return text.toString();
    }

    private List<String> headings(Section section, String title) {
        List<String> headings = new ArrayList<>(List.of(title));
        for (Results run : runs) {
            String prefix = isFirst(run) ? "" : run.name() + ": ";
            metrics(run, section).forEach(metric -> headings.add(prefix + metric.heading));
            headings.add(prefix + "Tickbus's lead");
        }
        return headings;
    }

    private List<String> row(Case id) {
        List<String> cells = new ArrayList<>(List.of(id.contender()));
        for (Results run : runs) {
            for (Metric metric : metrics(run, id.section())) {
                Optional<Spread> figure = run.figure(id, metric);
                cells.add(metric.isAllocation() ? run.median(id, metric) : cell(figure));
            }
            cells.add(lead(run, id)
                    .map(lead -> lost(lead) ? "**" + lead + "**" : lead.toString())
                    .orElse(""));
        }
        return cells;
    }

    private List<Metric> metrics(Results run, Section section) {
        return isFirst(run) ? section.metrics : List.of(section.rankedBy());
    }

    private boolean isFirst(Results run) {
        return run.name().equals(runs.get(0).name());
    }

    private static Optional<Spread> lead(Results run, Case peer) {
        String ours = peer.section() == Section.LATENCY
                ? "tickbus-spin"
                : peer.contender().endsWith("-batch") ? "tickbus-topic-batch" : "tickbus";
        return peer.isTickbus()
                ? Optional.empty()
                : run.lead(peer.with(ours), peer, peer.section().rankedBy());
    }

    private static boolean lost(Spread lead) {
        return lead.median() < 1;
    }

    private static String cell(Optional<Spread> figure) {
        return figure.map(Spread::toString).orElse("");
    }
}
