package io.tickbus.examples.arena.window;

import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.utils.GdxRuntimeException;
import io.tickbus.examples.arena.game.Arena;
import io.tickbus.examples.arena.ui.Ui;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Opens the window and plays until it is closed. */
public final class Launcher {
    /** With {@code frames}, the autopilot plays that many, each a sixtieth of a second. */
    public record Options(
            long seed, @Nullable Integer frames, @Nullable Path screenshot, boolean trace) {}

    private Launcher() {}

    /** Returns false, having said why, if no window could be opened. */
    public static boolean play(Options options) {
        if (System.getProperty("os.name").equals("Linux") && isUnset("DISPLAY") && isUnset("WAYLAND_DISPLAY")) {
            return noDisplay("DISPLAY is not set");
        }
        // macOS allows windows only on a process's first thread. This build of GLFW hands its calls over to that
        // thread, so that users need no -XstartOnFirstThread. Elsewhere the call does nothing.
        Lwjgl3ApplicationConfiguration.useGlfwAsync();

        try (SoundCard speaker = new SoundCard();
                Arena arena = new Arena(options.seed(), speaker)) {
            Window window = new Window(arena, options);
            try {
                Lwjgl3Application unused = new Lwjgl3Application(window, configuration());
                return true;
            } catch (GdxRuntimeException e) {
                if (window.wasOpened()) {
                    throw e;
                }
                return noDisplay(String.valueOf(e.getMessage()));
            }
        }
    }

    private static Lwjgl3ApplicationConfiguration configuration() {
        Lwjgl3ApplicationConfiguration configuration = new Lwjgl3ApplicationConfiguration();
        configuration.setTitle("Tickbus arena");
        configuration.setWindowedMode(Ui.WIDTH, Ui.HEIGHT);
        configuration.setWindowSizeLimits(Ui.WIDTH / 2, Ui.HEIGHT / 2, -1, -1);
        configuration.setForegroundFPS(60);
        configuration.disableAudio(true); // libGDX's audio belongs to the render thread; ours is on a worker
        return configuration;
    }

    private static boolean isUnset(String variable) {
        return System.getenv().getOrDefault(variable, "").isEmpty();
    }

    private static boolean noDisplay(String reason) {
        System.err.println("There is no display to open a window on (" + reason + "). Try: arena --headless");
        return false;
    }
}
