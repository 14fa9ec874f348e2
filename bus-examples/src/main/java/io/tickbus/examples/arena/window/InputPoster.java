package io.tickbus.examples.arena.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.viewport.Viewport;
import io.tickbus.Publisher;
import io.tickbus.examples.arena.ui.Input.GameKey;
import io.tickbus.examples.arena.ui.Input.KeyChanged;
import io.tickbus.examples.arena.ui.Input.Phase;
import io.tickbus.examples.arena.ui.Input.Pointer;
import io.tickbus.examples.arena.ui.Input.Typed;

/** Posts libGDX's input on the bus. What it means is for the subscribers to decide. */
final class InputPoster extends InputAdapter {
    private final Publisher bus;
    private final Viewport viewport;
    private final Scene scene;
    private final Vector2 point = new Vector2();

    InputPoster(Publisher bus, Viewport viewport, Scene scene) {
        this.bus = bus;
        this.viewport = viewport;
        this.scene = scene;
    }

    @Override
    public boolean keyDown(int keycode) {
        return postKey(keycode, true);
    }

    @Override
    public boolean keyUp(int keycode) {
        return postKey(keycode, false);
    }

    @Override
    public boolean keyTyped(char character) {
        bus.begin(Typed.TOPIC).set(Typed.CHARACTER, character).post();
        return true;
    }

    @Override
    public boolean touchDown(int x, int y, int pointer, int button) {
        postPointer(Phase.PRESS, x, y);
        return true;
    }

    @Override
    public boolean touchUp(int x, int y, int pointer, int button) {
        postPointer(Phase.RELEASE, x, y);
        return true;
    }

    /** Called each frame, since the bearing changes when the ship moves under a still pointer. */
    void postHeldButton() {
        if (Gdx.input.isTouched()) {
            postPointer(Phase.HOLD, Gdx.input.getX(), Gdx.input.getY());
        }
    }

    private void postPointer(Phase phase, int x, int y) {
        viewport.unproject(point.set(x, y));
        bus.begin(Pointer.TOPIC)
                .set(Pointer.PHASE, phase)
                .set(Pointer.X, point.x)
                .set(Pointer.Y, point.y)
                .set(Pointer.BEARING, scene.bearingTo(point.x, point.y))
                .post();
    }

    private boolean postKey(int keycode, boolean down) {
        GameKey key = switch (keycode) {
            case Keys.W, Keys.UP -> GameKey.UP;
            case Keys.S, Keys.DOWN -> GameKey.DOWN;
            case Keys.A, Keys.LEFT -> GameKey.LEFT;
            case Keys.D, Keys.RIGHT -> GameKey.RIGHT;
            case Keys.SPACE -> GameKey.FIRE;
            case Keys.P -> GameKey.PAUSE;
            case Keys.T -> GameKey.SLOW;
            case Keys.R -> GameKey.RESTART;
            case Keys.TAB -> GameKey.OVERLAY;
            case Keys.ESCAPE -> GameKey.ESCAPE;
            default -> null;
        };
        if (key != null) {
            bus.begin(KeyChanged.TOPIC)
                    .set(KeyChanged.KEY, key)
                    .set(KeyChanged.DOWN, down)
                    .post();
        }
        return key != null;
    }
}
