package io.tickbus.examples.arena.window;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.utils.Align;
import io.tickbus.examples.arena.ui.Console;
import io.tickbus.examples.arena.window.Painter.Font;

/** Draws the console, which grows upwards from its prompt. */
final class ConsolePanel {
    private static final int LEFT = 16;
    private static final int BOTTOM = 56;
    private static final int WIDTH = 952;
    private static final int ROW = 17;
    private static final int MARGIN = 14;

    private ConsolePanel() {}

    static void draw(Painter painter, Console console) {
        float height = (console.lines().size() + 1) * ROW + 2 * MARGIN;
        painter.panel(LEFT, BOTTOM, WIDTH, height);
        float x = LEFT + MARGIN;
        float y = BOTTOM + height - MARGIN;
        for (Console.Line line : console.lines()) {
            Color color = switch (line.style()) {
                case TYPED -> Palette.TEXT;
                case ANSWER -> Palette.FAINT;
                case COMPLAINT -> Palette.EMBER;
            };
            painter.ink(color, 1).text(Font.SMALL, line.text(), x, y, Align.left);
            y -= ROW;
        }
        painter.ink(Palette.GOLD, 1).text(Font.BOLD, console.prompt() + "_", x, y - 6, Align.left);
    }
}
