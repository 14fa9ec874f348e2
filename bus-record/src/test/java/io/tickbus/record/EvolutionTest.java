package io.tickbus.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Bus;
import io.tickbus.EnumField;
import io.tickbus.FloatField;
import io.tickbus.Inbox;
import io.tickbus.IntField;
import io.tickbus.ObjectField;
import io.tickbus.Topic;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The old game runs in another JVM, and this one declares the same names differently. */
@SuppressWarnings("SameNameButDifferent") // two versions of each class
class EvolutionTest {
    @TempDir
    static Path folder;

    static final class Old {
        enum Colour {
            RED,
            GREEN,
            BLUE
        }

        record Item(String name, int weight, Colour colour, Colour trim) {}

        record Price(String amount) {}

        public static void main(String[] arguments) throws IOException {
            Path folder = Path.of(arguments[0]);
            Topic<Object> unit = Topic.named("old.unit");
            IntField<Object> health = unit.intField("health");
            IntField<Object> mana = unit.intField("mana");
            EnumField<Object, Colour> colour = unit.enumField("colour", Colour.class);
            FloatField<Object> speed = unit.floatField("speed");
            ObjectField<Object, Item> item = unit.objectField("item", Item.class);
            Topic<Colour> sky = Topic.of("old.sky", Colour.class);
            Films.record(folder.resolve("changed"), 1, (bus, frame) -> {
                Item sword = new Item("sword", 9, Colour.BLUE, Colour.GREEN);
                bus.begin(unit)
                        .set(health, 7)
                        .set(mana, 8)
                        .set(colour, Colour.BLUE)
                        .set(speed, 1.5f)
                        .set(item, sword)
                        .post();
                bus.begin(unit).set(colour, Colour.GREEN).post();
                bus.post(Topic.named("old.dropped"));
                bus.post(sky, Colour.GREEN);
                bus.post(sky, Colour.RED);
            });
            Topic<Object> hit = Topic.named("old.hit");
            IntField<Object> damage = hit.intField("damage");
            Films.record(
                    folder.resolve("retyped"),
                    1,
                    (bus, frame) -> bus.begin(hit).set(damage, 1).post());
            Topic<Price> price = Topic.of("old.price", Price.class);
            Films.record(
                    folder.resolve("component"),
                    options -> options.inputs(price),
                    1,
                    (bus, frame) -> bus.post(price, new Price("3")));
            Topic<Object> paint = Topic.named("old.paint");
            EnumField<Object, Colour> coat = paint.enumField("coat", Colour.class);
            IntField<Object> litres = paint.intField("litres");
            Films.record(
                    folder.resolve("summed"),
                    Recorder.Builder::inputsOnly,
                    1,
                    (bus, frame) -> bus.begin(paint)
                            .set(coat, Colour.BLUE)
                            .set(litres, 2)
                            .post());
        }
    }

    enum Colour {
        BLUE,
        YELLOW,
        RED
    }

    record Item(Colour trim, long value, Colour colour, String name) {}

    record Price(int amount) {}

    @BeforeAll
    static void playTheOldGame() throws Exception {
        assertThat(Jvm.run(Old.class, folder)).isEqualTo(new Jvm.Outcome(0, ""));
    }

    @Test
    void fieldsComponentsAndConstantsAreReadByName() throws IOException {
        Topic<Object> unit = Topic.named("old.unit");
        unit.objectField("item", Item.class);
        unit.floatField("speed");
        unit.longField("armour");
        unit.enumField("colour", Colour.class);
        unit.intField("health");
        Topic.of("old.sky", Colour.class);

        try (Recording recording = Recording.open(folder.resolve("changed"))) {
            assertThat(Films.play(recording))
                    .containsExactly(List.of(
                            "old.unit{item=Item[trim=null, value=0, colour=BLUE, name=sword], "
                                    + "speed=1.5, armour=0, colour=BLUE, health=7}",
                            "old.unit{item=null, speed=0.0, armour=0, colour=null, health=0}",
                            "old.sky{value=RED}"));
            assertThat(recording.passedOver()).isEqualTo(2);
        }
    }

    @Test
    void aChangedTypeIsRefusedByTopicAndField() {
        Topic.named("old.hit").floatField("damage");

        assertThatThrownBy(() -> Recording.open(folder.resolve("retyped")))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(
                        "field \"damage\" of topic \"old.hit\" was written as int and is declared here as float");
    }

    @Test
    void aChangedComponentIsRefusedAndEndsAReplay() throws IOException {
        Topic.of("old.price", Price.class);

        assertThatThrownBy(() -> Films.play(folder.resolve("component")))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll("\"old.price\"", "amount");
        try (Bus bus = Bus.create()) {
            assertThat(replayOneFrame(bus, "component", () -> {})
                            .divergence()
                            .orElseThrow()
                            .toString())
                    .contains("\"old.price\"", "amount");
        }
    }

    @Test
    void aChecksumSurvivesNewAndReorderedDeclarations() throws IOException {
        Topic<Object> paint = Topic.named("old.paint");
        paint.floatField("gloss");
        IntField<Object> litres = paint.intField("litres");
        EnumField<Object, Colour> coat = paint.enumField("coat", Colour.class);

        try (Bus bus = Bus.create()) {
            Replay replay = replayOneFrame(
                    bus,
                    "summed",
                    () -> bus.begin(paint).set(coat, Colour.BLUE).set(litres, 2).post());

            assertThat(replay.divergence()).isEmpty();
        }
    }

    private static Replay replayOneFrame(Bus bus, String file, Runnable update) throws IOException {
        Inbox main = bus.inbox("main").open();
        try (Replay replay = Replay.start(main, folder.resolve(file))) {
            update.run();
            main.drain();
            assertThat(replay.isPlaying()).isFalse();
            return replay;
        }
    }
}
