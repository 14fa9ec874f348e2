package io.tickbus.examples.arena.window;

import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.utils.GdxRuntimeException;
import io.tickbus.examples.arena.session.Show;
import io.tickbus.examples.arena.ui.Ui;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Opens the window and plays until it is closed or the show is over. */
public final class Launcher {
    /** Who sits at the window. */
    public enum Role {
        PLAYER,
        REPLAYER,
        WATCHER
    }

    /** With {@code fixedStep}, each frame is a sixtieth of a second, however long it took. */
    public record Options(
            Role role, boolean fixedStep, @Nullable Path screenshot, boolean trace) {}

    private Launcher() {}

    /** Returns false, having said so, if there is plainly no display. */
    public static boolean hasDisplay() {
        if (System.getProperty("os.name").equals("Linux") && isUnset("DISPLAY") && isUnset("WAYLAND_DISPLAY")) {
            return noDisplay("DISPLAY is not set");
        }
        return true;
    }

    /** Returns false, having said why, if no window could be opened or the show ended badly. */
    public static boolean play(Show show, Options options) throws IOException {
        // macOS allows windows only on a process's first thread. This build of GLFW hands its calls over to that
        // thread, so that users need no -XstartOnFirstThread. Elsewhere the call does nothing.
        Lwjgl3ApplicationConfiguration.useGlfwAsync();

        Window window = new Window(show, options);
        try {
            Lwjgl3Application unused = new Lwjgl3Application(window, configuration(options.role()));
        } catch (GdxRuntimeException e) {
            if (window.wasOpened()) {
                throw e;
            }
            return noDisplay(String.valueOf(e.getMessage()));
        }
        return show.finish();
    }

    private static Lwjgl3ApplicationConfiguration configuration(Role role) {
        Lwjgl3ApplicationConfiguration configuration = new Lwjgl3ApplicationConfiguration();
        configuration.setTitle(role == Role.WATCHER ? "Tickbus watcher" : "Tickbus arena");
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
