package io.tickbus.bench.suite;

import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.CategoryChartBuilder;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.CategoryStyler;
import org.knowm.xchart.style.Styler;

/** A bar chart of a workload's medians. */
final class Charts {
    private static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 12);

    private static final int[] COLOURS = {0x0072b2, 0xe69f00, 0x009e73, 0x56b4e9, 0xd55e00, 0xcc79a7};

    /** These stand beside the figure that ranks a workload, where it has them. */
    private static final Set<Metric> ALSO_SHOWN = Set.of(Metric.P99, Metric.P999, Metric.LATER_LEVELS);

    private static final double TEN_NANOS = 0.01;

    private Charts() {}

    static void write(Results run, Section section, Path png) throws IOException {
        List<Case> cases = run.cases(section);
        List<String> contenders = cases.stream().map(Case::contender).distinct().toList();
        Metric metric = section.rankedBy();
        boolean latency = metric == Metric.P50;
        CategoryChart chart = new CategoryChartBuilder()
                .width(1000)
                .height(500)
                .title("%s: %s (%s, %s is better)"
                        .formatted(
                                section, section.chartTitle, run.name(), metric.higherIsBetter() ? "higher" : "lower"))
                .yAxisTitle(latency ? "microseconds, log scale" : metric.heading)
                .build();
        List<Metric> shown = section.metrics.stream()
                .filter(each -> each == metric || ALSO_SHOWN.contains(each))
                .toList();
        for (Case id : cases) {
            for (Metric each : shown) {
                String series = shown.size() == 1 && !id.scenario().isEmpty()
                        ? id.scenario()
                        : (id.scenario() + " " + each.heading).strip();
                if (!chart.getSeriesMap().containsKey(series)) {
                    chart.addSeries(series, contenders, medians(run, id, contenders, each));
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
        style.setXAxisLabelRotation(30);
        style.setXAxisLabelAlignment(AxesChartStyler.TextAlignment.Right);
        style.setPlotGridVerticalLinesVisible(false);
        style.setYAxisLogarithmic(logarithmic);
        style.setYAxisDecimalPattern("#,##0.##");
        style.setYAxisMin(logarithmic ? TEN_NANOS : 0.0);
        return style;
    }
}
