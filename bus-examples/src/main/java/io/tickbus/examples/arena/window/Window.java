package io.tickbus.examples.arena.window;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.PixmapIO;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import io.tickbus.Scope;
import io.tickbus.aeron.Bridge;
import io.tickbus.aeron.PeerEvent;
import io.tickbus.examples.arena.game.Arena;
import io.tickbus.examples.arena.game.Messages.Score;
import io.tickbus.examples.arena.session.Show;
import io.tickbus.examples.arena.ui.Readings;
import io.tickbus.examples.arena.ui.Trace;
import io.tickbus.examples.arena.ui.Ui;
import java.nio.file.Path;
import java.util.Objects;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/** The main loop: post the input, run the game's frame, draw what the bus has told of it. */
final class Window extends ApplicationAdapter {
    /** On a slower machine the game slows down, or bullets would step over drones. */
    private static final long LONGEST_FRAME_MICROS = 2 * Arena.FRAME_MICROS;

    private final Show show;
    private final Launcher.Options options;
    private final Viewport viewport = new FitViewport(Ui.WIDTH, Ui.HEIGHT);
    private final Scene scene = new Scene();
    private final Hud hud;
    private final Ui ui;
    private final Readings readings;
    private final InputPoster input;
    private @Nullable Painter painter;

    Window(Show show, Launcher.Options options) {
        this.show = show;
        this.options = options;
        ui = show.ui();
        hud = new Hud(options.role());
        readings = new Readings(show.loop());
        input = new InputPoster(show.loop().bus(), viewport, scene);

        Scope scope = show.loop().mainLoop();
        scene.attach(scope);
        hud.attach(scope);
        // The score is an input, so a replay from a checkpoint lets no new subscription catch up on the loaded one.
        show.loop().bus().retained(Score.TOPIC).forEach(hud::onScore);
        if (options.role() == Launcher.Role.WATCHER) {
            hud.waiting = true;
            scope.subscribe(Bridge.EVENTS, m -> {
                hud.waiting = m.value().kind() != PeerEvent.Kind.JOINED;
                scene.hideAll(); // it misses the deaths while it is away
            });
        }
        if (options.trace()) {
            new Trace(System.out::println).attach(scope);
        }
    }

    boolean wasOpened() {
        return painter != null;
    }

    @Override
    public void create() {
        painter = new Painter();
        Gdx.input.setInputProcessor(input);
    }

    @Override
    public void resize(int width, int height) {
        if (width > 0 && height > 0) {
            viewport.update(width, height, /* centerCamera= */ true);
            painter().sharpenFor(viewport.getScreenWidth() * Gdx.graphics.getBackBufferScale() / Ui.WIDTH);
        }
    }

    @Override
    public void render() {
        long elapsed = Math.min(LONGEST_FRAME_MICROS, (long) (Gdx.graphics.getDeltaTime() * 1e6));
        input.postHeldButton();
        readings.frame(options.fixedStep() ? Arena.FRAME_MICROS : elapsed);
        draw(painter());

        if (show.isOver()) {
            if (options.screenshot() != null) {
                saveScreenshot(options.screenshot());
            }
            Gdx.app.exit();
        }
    }

    @Override
    public void dispose() {
        painter().dispose();
    }

    private void draw(Painter painter) {
        ScreenUtils.clear(Palette.NIGHT);
        painter.begin(scene.projection());
        ScenePainter.draw(painter, scene);
        painter.end();

        painter.begin(viewport.getCamera().combined);
        hud.draw(painter);
        Overlay.draw(painter, ui, readings);
        if (ui.console().isOpen()) {
            ConsolePanel.draw(painter, ui.console());
        }
        painter.end();
    }

    private Painter painter() {
        return Objects.requireNonNull(painter, "libGDX calls create() first");
    }

    private static void saveScreenshot(Path file) {
        Pixmap pixels = Pixmap.createFromFrameBuffer(
                0, 0, Gdx.graphics.getBackBufferWidth(), Gdx.graphics.getBackBufferHeight());
        try {
            PixmapIO.writePNG(new FileHandle(file.toFile()), pixels, Deflater.BEST_COMPRESSION, /* flipY= */ true);
            System.out.println("Saved " + file);
        } finally {
            pixels.dispose();
        }
    }
}
