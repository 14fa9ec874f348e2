package io.tickbus.shipping;

import com.badlogic.gdx.math.RandomXS128;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.OrderedMap;
import io.tickbus.Bus;
import io.tickbus.Topic;
import io.tickbus.record.Codecs;
import io.tickbus.record.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Loads {@code game.save}, and saves it first if there is none. {@code .ci/adoption} has shrunk and unshrunk builds load
 * each other's files, with no keep rule for any class here.
 */
public final class Saved {
    enum Metal {
        IRON,
        GOLD
    }

    sealed interface Loot {}

    record Coin(Metal metal) implements Loot {}

    /** What Kotlin makes of an {@code object}. */
    static final class Nothing implements Loot {
        public static final Nothing INSTANCE = new Nothing();

        private Nothing() {}
    }

    static final class Monster {}

    record World(
            List<Loot> loot,
            Monster boss,
            Array<String> names,
            OrderedMap<Metal, Coin> mint,
            IntMap<String> rooms,
            RandomXS128 random) {}

    private static final Topic<World> WORLD = Topic.of("shipped.world", World.class);
    private static final Monster BOSS = new Monster();
    private static final Codecs CODECS = Codecs.builder()
            .as(Monster.class, Integer.class, monster -> 1, id -> BOSS)
            .build();
    private static final Path FILE = Path.of("game.save");

    private Saved() {}

    public static void main(String[] args) throws IOException {
        if (!Files.exists(FILE)) {
            save();
        }
        try (Bus bus = Bus.create();
                InputStream in = Files.newInputStream(FILE)) {
            Snapshot.read(in, CODECS, bus);
            World world = bus.retained(WORLD).get(0).value();
            System.out.println(List.of(
                    ((Coin) world.loot().get(0)).metal(),
                    world.loot().get(1) == Nothing.INSTANCE && world.boss() == BOSS,
                    world.names().first(),
                    world.mint().get(Metal.GOLD).metal(),
                    world.rooms().get(7),
                    world.random().nextLong() == new RandomXS128(5).nextLong()));
        }
    }

    private static void save() throws IOException {
        World world = new World(
                List.of(new Coin(Metal.IRON), Nothing.INSTANCE),
                BOSS,
                new Array<>(),
                new OrderedMap<>(),
                new IntMap<>(),
                new RandomXS128(5));
        world.names().add("ada");
        world.mint().put(Metal.GOLD, new Coin(Metal.GOLD));
        world.rooms().put(7, "hall");
        try (Bus bus = Bus.create();
                OutputStream out = Files.newOutputStream(FILE)) {
            bus.begin(WORLD).value(world).retain().post();
            Snapshot.write(out, CODECS, bus);
        }
    }
}
