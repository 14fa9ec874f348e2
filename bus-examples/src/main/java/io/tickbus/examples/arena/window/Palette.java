package io.tickbus.examples.arena.window;

import com.badlogic.gdx.graphics.Color;
import io.tickbus.examples.arena.game.Kind;

final class Palette {
    static final Color NIGHT = Color.valueOf("070a17");
    static final Color PANEL = Color.valueOf("0b1022");
    static final Color LINE = Color.valueOf("5b74d6");
    static final Color TEXT = Color.valueOf("e4eaff");
    static final Color FAINT = Color.valueOf("8d9ac4");
    static final Color EMBER = Color.valueOf("ff6b4a");
    static final Color TIDE = Color.valueOf("2ee0e6");
    static final Color DUSK = Color.valueOf("a679ff");
    static final Color GOLD = Color.valueOf("ffd66b");
    static final Color GOOD = Color.valueOf("63eca8");

    private Palette() {}

    static Color of(Kind kind) {
        return switch (kind) {
            case EMBER -> EMBER;
            case TIDE -> TIDE;
            case DUSK -> DUSK;
            case PLAYER, BULLET -> GOLD;
        };
    }
}
