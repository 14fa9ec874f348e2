package io.tickbus.shipping;

import io.tickbus.Bus;
import io.tickbus.EnumField;
import io.tickbus.Inbox;
import io.tickbus.IntField;
import io.tickbus.ObjectField;
import io.tickbus.Topic;
import io.tickbus.record.Recorder;
import io.tickbus.record.Replay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Replays {@code game.recording}, and records it first if there is none. {@code .ci/adoption} runs it as a stranger's
 * project, and has shrunk and unshrunk builds replay each other's files.
 */
public final class Recorded {
    enum Metal {
        IRON,
        GOLD
    }

    record Coin(Metal metal, int count) {}

    record Chest(String name, List<Coin> coins) {}

    interface Opened {
        Topic<Opened> TOPIC = Topic.named("shipped.opened");
        IntField<Opened> BONUS = TOPIC.intField("bonus");
        EnumField<Opened, Metal> KEY = TOPIC.enumField("key", Metal.class);
        ObjectField<Opened, Chest> CHEST = TOPIC.objectField("chest", Chest.class);
    }

    sealed interface Input {}

    record Prayed(int luck) implements Input {}

    enum Mood implements Input {
        GREEDY
    }

    private static final Topic<String> SAID = Topic.of("shipped.said", String.class);
    private static final Path FILE = Path.of("game.recording");

    private Recorded() {}

    public static void main(String[] args) throws IOException {
        Topic.bind("shipped.prayed", Prayed.class);
        Topic.bind("shipped.mood", Mood.class); // a shrinker renames this class
        if (!Files.exists(FILE)) {
            record();
        }
        try (Bus bus = Bus.create()) {
            Inbox main = openGame(bus);
            main.subscribe(SAID, m -> System.out.println(m.value()));
            try (Replay replay = Replay.start(main, FILE)) {
                while (replay.isPlaying()) {
                    main.drain();
                }
                System.out.println(replay.divergence().map(Object::toString).orElse("replayed"));
            }
        }
    }

    private static void record() throws IOException {
        try (Bus bus = Bus.create()) {
            Inbox main = openGame(bus);
            try (Recorder recorder = Recorder.of(main)
                    .inputs(Opened.TOPIC)
                    .inputs(Topic.family(Input.class))
                    .start(FILE)) {
                bus.post(new Prayed(2));
                bus.post(Mood.GREEDY);
                bus.begin(Opened.TOPIC)
                        .set(Opened.BONUS, -1)
                        .set(Opened.KEY, Metal.IRON)
                        .set(Opened.CHEST, new Chest("oak", List.of(new Coin(Metal.GOLD, 5))))
                        .post();
                main.drain();
                main.drain();
            }
        }
    }

    private static Inbox openGame(Bus bus) {
        Inbox main = bus.openInbox("main");
        int[] luck = {0};
        main.on(Input.class, input -> luck[0] += input instanceof Prayed prayed ? prayed.luck() : 1);
        main.subscribe(Opened.TOPIC, m -> {
            Chest chest = m.get(Opened.CHEST);
            Coin coin = chest.coins().get(0);
            int count = coin.count() + m.get(Opened.BONUS) + luck[0];
            bus.post(SAID, m.get(Opened.KEY) + " opens " + chest.name() + ": " + count + " " + coin.metal());
        });
        return main;
    }
}
