package io.tickbus.examples.arena.window;

import static com.badlogic.gdx.graphics.GL20.GL_ONE;
import static com.badlogic.gdx.graphics.GL20.GL_ONE_MINUS_SRC_ALPHA;
import static com.badlogic.gdx.graphics.GL20.GL_SRC_ALPHA;
import static com.badlogic.gdx.graphics.GL20.GL_ZERO;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.Texture.TextureFilter;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.NinePatch;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.graphics.g2d.freetype.FreeTypeFontGenerator;
import com.badlogic.gdx.graphics.g2d.freetype.FreeTypeFontGenerator.FreeTypeFontParameter;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Disposable;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** Draws shapes, panels and text. It holds all of the window's OpenGL resources. */
final class Painter implements Disposable {
    enum Font {
        SMALL("Regular", 12),
        BOLD("Bold", 12),
        LARGE("Bold", 26);

        private final String file;
        private final int size;

        Font(String weight, int size) {
            this.file = "com/formdev/flatlaf/fonts/jetbrains_mono/JetBrainsMono-" + weight + ".ttf";
            this.size = size;
        }
    }

    private static final float CORNER = 9;

    private final SpriteBatch batch = new SpriteBatch(4096);
    private final Map<Shape, TextureRegion> shapes = new EnumMap<>(Shape.class);
    private final Map<Font, BitmapFont> fonts = new EnumMap<>(Font.class);
    private final NinePatch roundedBox;

    Painter() {
        for (Shape shape : Shape.values()) {
            shapes.put(shape, new TextureRegion(shape.toTexture()));
        }
        Texture disc = Objects.requireNonNull(shapes.get(Shape.DISC)).getTexture();
        int corner = disc.getWidth() / 2 - 1;
        roundedBox = new NinePatch(disc, corner, corner, corner, corner);
        roundedBox.scale(CORNER / corner, CORNER / corner);
    }

    /** Renders the fonts anew for this many pixels to a unit of the UI. */
    void sharpenFor(float scale) {
        fonts.values().forEach(BitmapFont::dispose);
        for (Font font : Font.values()) {
            FreeTypeFontGenerator generator = new FreeTypeFontGenerator(Gdx.files.classpath(font.file));
            FreeTypeFontParameter parameter = new FreeTypeFontParameter();
            parameter.size = Math.round(font.size * scale);
            parameter.hinting = FreeTypeFontGenerator.Hinting.AutoSlight;
            parameter.kerning = false;
            parameter.minFilter = TextureFilter.Linear;
            parameter.magFilter = TextureFilter.Linear;
            BitmapFont rendered = generator.generateFont(parameter);
            generator.dispose();
            rendered.setFixedWidthGlyphs(parameter.characters); // or columns of text would not line up
            rendered.getData().setScale(1 / scale);
            rendered.setUseIntegerPositions(scale == 1);
            fonts.put(font, rendered);
        }
    }

    void begin(Matrix4 projection) {
        batch.setProjectionMatrix(projection);
        batch.begin();
        asPaint();
    }

    void end() {
        batch.end();
    }

    /** What follows covers what is there. The screen's own alpha stays opaque, for screenshots. */
    void asPaint() {
        batch.setBlendFunctionSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    }

    /** What follows adds to what is there. */
    void asLight() {
        batch.setBlendFunctionSeparate(GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE);
    }

    Painter ink(Color color, float opacity) {
        batch.setColor(color.r, color.g, color.b, MathUtils.clamp(opacity, 0, 1));
        return this;
    }

    /** Centred on the point. */
    void shape(Shape shape, float x, float y, float size) {
        shape(shape, x, y, size, size, 0);
    }

    void shape(Shape shape, float x, float y, float length, float width, float radians) {
        batch.draw(
                shapes.get(shape),
                x - length / 2,
                y - width / 2,
                length / 2,
                width / 2,
                length,
                width,
                1,
                1,
                radians * MathUtils.radiansToDegrees);
    }

    /** A streak with its head at the point. */
    void streak(float x, float y, float length, float width, float radians) {
        shape(
                Shape.STREAK,
                x - MathUtils.cos(radians) * length / 2,
                y - MathUtils.sin(radians) * length / 2,
                length,
                width,
                radians);
    }

    void rectangle(float x, float y, float width, float height) {
        batch.draw(shapes.get(Shape.SQUARE), x, y, width, height);
    }

    void panel(float x, float y, float width, float height) {
        ink(Palette.LINE, 0.3f);
        roundedBox.draw(batch, x - 1, y - 1, width + 2, height + 2);
        ink(Palette.PANEL, 0.92f);
        roundedBox.draw(batch, x, y, width, height);
    }

    /** In the current ink, hanging from the point; {@code align} is one of libGDX's {@code Align}. */
    void text(Font font, String text, float x, float y, int align) {
        rendered(font).setColor(batch.getColor());
        rendered(font).draw(batch, text, x, y, 0, align, false);
    }

    /** The width of so many characters; every font is monospaced. */
    float width(Font font, int characters) {
        return characters * rendered(font).getSpaceXadvance();
    }

    private BitmapFont rendered(Font font) {
        return Objects.requireNonNull(fonts.get(font), "sharpenFor comes first");
    }

    @Override
    public void dispose() {
        fonts.values().forEach(BitmapFont::dispose);
        shapes.values().forEach(shape -> shape.getTexture().dispose());
        batch.dispose();
    }
}
