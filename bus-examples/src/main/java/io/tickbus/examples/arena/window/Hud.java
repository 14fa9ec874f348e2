package io.tickbus.examples.arena.window;

import com.badlogic.gdx.utils.Align;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.examples.arena.game.Kind;
import io.tickbus.examples.arena.game.Messages.Health;
import io.tickbus.examples.arena.game.Messages.Score;
import io.tickbus.examples.arena.game.Messages.Speed;
import io.tickbus.examples.arena.game.Messages.Status;
import io.tickbus.examples.arena.ui.Ui;
import io.tickbus.examples.arena.window.Launcher.Role;
import io.tickbus.examples.arena.window.Painter.Font;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The score, the player's health, the keys, and a banner when the game is not simply running. */
final class Hud {
    private record Hint(String key, String action) {
        /** With a space between the two, and three after. */
        int columns() {
            return key.length() + action.length() + 4;
        }
    }

    private static final List<Hint> HINTS = List.of(
            new Hint("WASD", "fly"),
            new Hint("Space/click", "fire"),
            new Hint("P", "pause"),
            new Hint("T", "slow motion"),
            new Hint("R", "restart"),
            new Hint("Tab", "overlay"),
            new Hint("Enter", "console"));

    /** Whether a watcher has no game to show. */
    boolean waiting;

    private final Role role;
    private @Nullable Speed speed;
    private float health = Kind.PLAYER.fullHealth();
    private int level;
    private int kills;

    Hud(Role role) {
        this.role = role;
    }

    void attach(Scope scope) {
        scope.subscribeRetained(Status.TOPIC, m -> {
            level = m.get(Status.LEVEL);
            speed = m.get(Status.SPEED);
        });
        scope.subscribeRetained(Score.TOPIC, this::onScore);
        scope.subscribeRetained(Health.TOPIC, m -> health = m.get(Health.LEFT));
    }

    void onScore(Message<Score> m) {
        kills = m.get(Score.KILLS);
    }

    void draw(Painter painter) {
        score(painter, 16, Ui.HEIGHT - 16);
        hints(painter, role);
        if (waiting) {
            banner(painter, "NO GAME", "waiting for arena --serve");
        } else if (speed == Speed.PAUSED) {
            banner(painter, "PAUSED", role == Role.PLAYER ? "P resumes" : "by the player");
        } else if (health <= 0) {
            banner(painter, "DESTROYED", "back in a moment");
        } else if (speed == Speed.SLOW) {
            banner(painter, "SLOW MOTION", role == Role.PLAYER ? "T for full speed" : "by the player");
        }
    }

    private void score(Painter painter, float left, float top) {
        painter.panel(left, top - 88, 200, 88);
        painter.ink(Palette.TEXT, 1).text(Font.BOLD, "ARENA", left + 14, top - 14, Align.left);
        painter.ink(Palette.FAINT, 1).text(Font.SMALL, "level " + level, left + 186, top - 14, Align.right);
        String score = Integer.toString(kills);
        float width = painter.width(Font.LARGE, score.length());
        painter.ink(Palette.GOLD, 1).text(Font.LARGE, score, left + 14, top - 37, Align.left);
        painter.ink(Palette.FAINT, 1).text(Font.SMALL, "kills", left + 24 + width, top - 47, Align.left);
        float share = Math.min(1, health / Kind.PLAYER.fullHealth());
        painter.ink(Palette.LINE, 0.25f).rectangle(left + 14, top - 74, 172, 5);
        painter.ink(share > 0.3f ? Palette.GOOD : Palette.EMBER, 1).rectangle(left + 14, top - 74, 172 * share, 5);
    }

    private static void hints(Painter painter, Role role) {
        List<Hint> hints = switch (role) {
            case PLAYER -> HINTS;
            case REPLAYER -> List.of(new Hint("REPLAY", "the keys come from the file"));
            case WATCHER -> List.of(new Hint("WATCHING", "a game in another process"), new Hint("Tab", "overlay"));
        };
        float character = painter.width(Font.SMALL, 1);
        painter.panel(
                16, 16, character * (hints.stream().mapToInt(Hint::columns).sum() + 1), 30);
        float x = 16 + 2 * character;
        for (Hint hint : hints) {
            painter.ink(Palette.TEXT, 1).text(Font.BOLD, hint.key(), x, 36, Align.left);
            painter.ink(Palette.FAINT, 1)
                    .text(Font.SMALL, hint.action(), x + character * (hint.key().length() + 1), 36, Align.left);
            x += character * hint.columns();
        }
    }

    private static void banner(Painter painter, String title, String detail) {
        float middle = Ui.WIDTH / 2f;
        float top = Ui.HEIGHT - 16;
        painter.panel(middle - 120, top - 70, 240, 70);
        painter.ink(Palette.TEXT, 1).text(Font.LARGE, title, middle, top - 16, Align.center);
        painter.ink(Palette.FAINT, 1).text(Font.SMALL, detail, middle, top - 47, Align.center);
    }
}
