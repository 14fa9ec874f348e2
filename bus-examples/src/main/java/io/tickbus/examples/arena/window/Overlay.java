package io.tickbus.examples.arena.window;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.utils.Align;
import com.google.errorprone.annotations.FormatMethod;
import io.tickbus.BusStats;
import io.tickbus.examples.arena.ui.Readings;
import io.tickbus.examples.arena.ui.Ui;
import io.tickbus.examples.arena.window.Painter.Font;
import java.util.List;
import java.util.Locale;

/** Draws what the bus is doing, row by row from the top of its panel. */
final class Overlay {
    /** For topics and inboxes together. */
    private static final int ROWS = 16;

    private static final int ROW = 17;
    private static final int MARGIN = 14;
    private static final int GRAPH = 34;

    private final Painter painter;
    private final float left;
    private final float width;
    private float y;

    private Overlay(Painter painter, Ui.Box box) {
        this.painter = painter;
        left = box.x() + MARGIN;
        width = box.width() - 2 * MARGIN;
        y = box.y() + box.height() - MARGIN;
    }

    static void draw(Painter painter, Ui ui, Readings readings) {
        Ui.Box box = ui.overlay();
        painter.panel(box.x(), box.y(), box.width(), box.height());
        Overlay overlay = new Overlay(painter, box);
        double total =
                readings.rates().stream().mapToDouble(Readings.Rate::perFrame).sum();
        overlay.heading("MESSAGES PER FRAME", format("%,.0f", total), Palette.TIDE);
        if (ui.overlayOpen()) {
            overlay.topics(readings.rates(), ROWS - readings.inboxes().size());
            overlay.backlogs(readings.inboxes());
            overlay.drainTime(readings);
            long bytes = readings.bytesPerFrame();
            overlay.heading("ALLOCATED PER FRAME", format("%,d B", bytes), bytes == 0 ? Palette.GOOD : Palette.EMBER);
        }
    }

    private void topics(List<Readings.Rate> rates, int rows) {
        float below = y - rows * ROW - MARGIN;
        for (Readings.Rate rate : rates.subList(0, Math.min(rows, rates.size()))) {
            // On a log scale, or the busiest topic would flatten all others.
            double share = Math.log1p(rate.perFrame())
                    / Math.log1p(Math.max(1, rates.get(0).perFrame()));
            row(rate.topic(), format("%,.1f", rate.perFrame()), (float) share, Palette.TIDE);
        }
        y = below;
    }

    private void backlogs(List<BusStats.InboxStats> inboxes) {
        heading("BACKLOG", "now / peak", Palette.DUSK);
        for (BusStats.InboxStats inbox : inboxes) {
            String figures = format("%,d / %,d", inbox.backlog(), inbox.peakBacklog());
            row(inbox.name(), figures, (float) inbox.backlog() / Math.max(1, inbox.peakBacklog()), Palette.DUSK);
        }
        y -= MARGIN;
    }

    private void drainTime(Readings readings) {
        heading("DRAIN TIME", format("%.2f ms", readings.meanDrainNanos() / 1e6), Palette.GOLD);
        y -= GRAPH - 4;
        float fullScale = Math.max(1, 2.5f * readings.meanDrainNanos());
        float step = width / Readings.HISTORY;
        painter.ink(Palette.GOLD, 0.55f);
        for (int age = 0; age < Readings.HISTORY; age++) {
            painter.rectangle(
                    left + width - (age + 1) * step,
                    y,
                    step,
                    GRAPH * Math.min(1, readings.drainNanos(age) / fullScale));
        }
        y -= MARGIN + 2;
    }

    private void heading(String title, String value, Color color) {
        painter.ink(Palette.TEXT, 1).text(Font.BOLD, title, left, y, Align.left);
        painter.ink(color, 1).text(Font.BOLD, value, left + width, y, Align.right);
        y -= ROW + 4;
    }

    private void row(String name, String value, float share, Color color) {
        painter.ink(color, 0.16f).rectangle(left - 4, y - 12, (width + 8) * Math.min(1, share), ROW - 2);
        painter.ink(Palette.TEXT, 0.72f).text(Font.SMALL, name, left, y, Align.left);
        painter.ink(Palette.TEXT, 1).text(Font.SMALL, value, left + width, y, Align.right);
        y -= ROW;
    }

    @FormatMethod
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
