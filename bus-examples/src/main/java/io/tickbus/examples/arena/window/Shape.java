package io.tickbus.examples.arena.window;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.Texture.TextureFilter;
import com.badlogic.gdx.math.MathUtils;

/** All that the game is drawn with. Each is a formula made into a texture, which gives smooth edges for free. */
enum Shape {
    SQUARE,
    DISC,
    RING,
    GLOW,
    /** An arrowhead that points right. */
    DART,
    /** A comet with its head on the right. */
    STREAK;

    private static final int SIZE = 128;

    Texture toTexture() {
        Pixmap pixels = new Pixmap(SIZE, SIZE, Pixmap.Format.RGBA8888);
        pixels.setBlending(Pixmap.Blending.None);
        for (int row = 0; row < SIZE; row++) {
            for (int column = 0; column < SIZE; column++) {
                double opacity = opacityAt((2.0 * column + 1) / SIZE - 1, (2.0 * row + 1) / SIZE - 1);
                pixels.drawPixel(column, row, Color.rgba8888(1, 1, 1, (float) MathUtils.clamp(opacity, 0, 1)));
            }
        }
        Texture texture = new Texture(pixels, /* useMipMaps= */ true);
        texture.setFilter(TextureFilter.MipMapLinearNearest, TextureFilter.Linear);
        pixels.dispose();
        return texture;
    }

    /** Both coordinates run from -1 to 1. */
    private double opacityAt(double x, double y) {
        double radius = Math.hypot(x, y);
        double edge = SIZE / 2.0;
        return switch (this) {
            case SQUARE -> 1;
            case DISC -> (1 - radius) * edge;
            case RING ->
                Math.exp(-Math.pow((radius - 0.9) / 0.022, 2)) + (radius < 0.9 ? 0.22 * Math.pow(radius, 5) : 0);
            case GLOW -> Math.pow(Math.max(0, 1 - radius), 2.4);
            case DART -> Math.min((0.85 - x) * 0.4 - Math.abs(y), x + 0.4 + 0.65 * Math.abs(y)) * edge;
            case STREAK -> Math.pow((x + 1) / 2, 2) * Math.min(1, (1 - x) * 8) * Math.pow(1 - y * y, 2);
        };
    }
}
