package io.tickbus.examples.arena.window;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Short-lived decoration, in a pool where the newest takes the place of the oldest. */
final class Sparks {
    private static final class Spark {
        Color color = Color.WHITE;
        boolean wave;
        float x;
        float y;
        float angle;
        float reach;
        float seconds = 1;
        float age = 1;
    }

    private final Spark[] pool = new Spark[2048];
    private final SplittableRandom random = new SplittableRandom(0);
    private int next;

    Sparks() {
        Arrays.setAll(pool, i -> new Spark());
    }

    void burst(float x, float y, Color color, int count, float reach) {
        for (int i = 0; i < count; i++) {
            add(x, y, color, reach * random.nextFloat(0.4f, 1), false);
        }
    }

    void wave(float x, float y, Color color, float reach) {
        add(x, y, color, reach, true);
    }

    void advance(float seconds) {
        for (Spark spark : pool) {
            spark.age = Math.min(1, spark.age + seconds / spark.seconds);
        }
    }

    void clear() {
        advance(Float.POSITIVE_INFINITY);
    }

    /** One pass for each shape, since a change of texture costs a draw call. */
    void draw(Painter painter) {
        for (Spark spark : pool) {
            if (spark.age < 1 && !spark.wave) {
                float distance = travelled(spark);
                painter.ink(spark.color, 1.3f * (1 - spark.age))
                        .streak(
                                spark.x + MathUtils.cos(spark.angle) * distance,
                                spark.y + MathUtils.sin(spark.angle) * distance,
                                3 + spark.reach * 0.35f * (1 - spark.age),
                                2.6f,
                                spark.angle);
            }
        }
        for (Spark spark : pool) {
            if (spark.age < 1 && spark.wave) {
                painter.ink(spark.color, 0.9f * (1 - spark.age))
                        .shape(Shape.RING, spark.x, spark.y, 2 * travelled(spark));
            }
        }
    }

    private static float travelled(Spark spark) {
        float left = 1 - spark.age;
        return spark.reach * (1 - left * left * left);
    }

    private void add(float x, float y, Color color, float reach, boolean wave) {
        Spark spark = pool[next];
        next = (next + 1) % pool.length;
        spark.color = color;
        spark.wave = wave;
        spark.x = x;
        spark.y = y;
        spark.angle = random.nextFloat(MathUtils.PI2);
        spark.reach = reach;
        spark.seconds = 0.3f + reach / 200;
        spark.age = 0;
    }
}
