package io.tickbus.bench.suite;

import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.CategoryChartBuilder;
import org.knowm.xchart.style.CategoryStyler;
import org.knowm.xchart.style.Styler;

/** A bar chart of a workload's medians. */
final class Charts {
    private static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 12);

    private static final int[] COLOURS = {0x0072b2, 0xe69f00, 0x009e73, 0x56b4e9, 0xd55e00, 0xcc79a7};

    private static final double TEN_NANOS = 0.01;

    private Charts() {}

    static void write(Results run, Section section, Path png) throws IOException {
        List<Case> cases = run.cases(section);
        List<String> contenders = cases.stream().map(Case::contender).distinct().toList();
        Metric metric = section.rankedBy();
        boolean latency = section == Section.LATENCY;
        CategoryChart chart = new CategoryChartBuilder()
                .width(Math.max(800, 260 + 105 * contenders.size()))
                .height(440)
                .title("%s: %s (%s, %s is better)"
                        .formatted(
                                section, section.chartTitle, run.name(), metric.higherIsBetter() ? "higher" : "lower"))
                .yAxisTitle(latency ? "microseconds, log scale" : metric.heading)
                .build();
        if (latency) {
            for (Metric percentile : List.of(Metric.P50, Metric.P99, Metric.P999)) {
                chart.addSeries(percentile.heading, contenders, medians(run, cases.get(0), contenders, percentile));
            }
        } else {
            for (Case id : cases) {
                String series = id.scenario().isEmpty() ? metric.heading : id.scenario();
                if (!chart.getSeriesMap().containsKey(series)) {
                    chart.addSeries(series, contenders, medians(run, id, contenders, metric));
                }
            }
        }
        style(chart.getStyler(), latency).setLegendVisible(chart.getSeriesMap().size() > 1);
        BitmapEncoder.saveBitmap(chart, png.toString(), BitmapEncoder.BitmapFormat.PNG);
    }

    private static List<Double> medians(Results run, Case scenario, List<String> contenders, Metric metric) {
        return contenders.stream()
                .map(contender -> run.figure(scenario.with(contender), metric)
                        .map(Spread::median)
                        .orElse(Double.NaN))
                .toList();
    }

    private static CategoryStyler style(CategoryStyler style, boolean logarithmic) {
        style.setSeriesColors(Arrays.stream(COLOURS).mapToObj(Color::new).toArray(Color[]::new));
        style.setChartBackgroundColor(Color.WHITE);
        style.setLegendPosition(Styler.LegendPosition.OutsideE);
        style.setLegendBorderColor(Color.WHITE);
        style.setLegendFont(TEXT);
        style.setAxisTickLabelsFont(TEXT);
        style.setPlotGridVerticalLinesVisible(false);
        style.setYAxisLogarithmic(logarithmic);
        style.setYAxisDecimalPattern("#,##0.##");
        style.setYAxisMin(logarithmic ? TEN_NANOS : 0.0);
        return style;
    }
}
