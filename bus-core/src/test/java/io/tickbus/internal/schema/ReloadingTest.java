package io.tickbus.internal.schema;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Waits.awaitCollected;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Topic;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Javac;
import io.tickbus.harness.Plugins;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens to topics when a plugin's classes are loaded again. */
class ReloadingTest extends BusFixture {
    private static final String PLUGIN = """
            import io.tickbus.*;
            public class Game implements java.util.function.BiConsumer<Publisher, Scope> {
                enum Mood { CALM, ANGRY }
                interface Item {}
                record Loot(int gold) implements Item {}
                static final Topic<Game> SPAWN = Topic.named("reloading.spawn");
                static final EnumField<Game, Mood> MOOD = SPAWN.enumField("mood", Mood.class);
                static final ObjectField<Game, Loot> LOOT = SPAWN.objectField("loot", Loot.class);
                static final Topic<Item> DROP = Topic.of("reloading.drop", Item.class);

                public void accept(Publisher bus, Scope scope) {
                    scope.subscribe(SPAWN, m -> bus.post(DROP, new Loot(m.get(MOOD).ordinal() + m.get(LOOT).gold())));
                    bus.begin(SPAWN).set(MOOD, Mood.ANGRY).set(LOOT, new Loot(10)).post();
                }
            }
            """;

    @TempDir
    static Path classes;

    @BeforeAll
    static void compilePlugin() {
        assertThat(Javac.compile(PLUGIN, classes)).isEmpty();
    }

    @Test
    void typesMatchByNameAndTheLatestDeclarationIsListed() throws Exception {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribeAll(m -> {
            if (m.topic().valueType().isPresent()) {
                heard.add(m.value().toString());
            }
        });

        ClassLoader first = Plugins.run(classes, bus, inbox);
        ClassLoader second = Plugins.run(classes, bus, inbox);

        assertThat(heard).containsExactly("Loot[gold=11]", "Loot[gold=11]");
        assertThat(Topic.find("reloading.spawn").orElseThrow().fields())
                .hasSize(2)
                .allSatisfy(field -> assertThat(field.type().getClassLoader()).isSameAs(second));
        assertThat(Topic.find("reloading.drop")
                        .orElseThrow()
                        .valueType()
                        .orElseThrow()
                        .getClassLoader())
                .isSameAs(second)
                .isNotSameAs(first);
    }

    @Test
    void topicPinsNoClassLoaderAndOutlivesItsPlugin() throws Exception {
        Inbox inbox = bus.openInbox("game");
        awaitCollected(List.of(new WeakReference<>(Plugins.run(classes, bus, inbox))));

        Topic<?> spawn = Topic.find("reloading.spawn").orElseThrow();
        Inbox console = bus.openInbox("console");
        console.subscribeAll(m -> heard.add(m.toString()));
        bus.post(spawn);
        console.drain();

        assertThat(heard).singleElement().asString().contains("reloading.spawn");
        assertThat(spawn.fields()).allSatisfy(field -> assertThat(field.type()).isNotNull());
        assertBadArgument(() -> Topic.named("reloading.drop"), "reloading.drop");
    }

    @Test
    void messageOfTheOldCopyReadsByNameThroughAnEnumThatHasChanged(@TempDir Path patched) throws Exception {
        assertThat(Javac.compile(PLUGIN.replace("CALM, ANGRY", "ANGRY, BORED"), patched))
                .isEmpty();
        Inbox game = bus.openInbox("game");
        Inbox console = bus.openInbox("console");
        console.subscribe(
                Topic.named("reloading.spawn"),
                m -> heard.add(m.getBoxed(m.topic().fields().get(0))));

        ClassLoader old = Plugins.run(classes, bus, game);
        ClassLoader latest = Plugins.run(patched, bus, game);
        Topic<Object> spawn = Topic.named("reloading.spawn");
        Object[] oldMoods = old.loadClass("Game$Mood").getEnumConstants();
        bus.begin(spawn).setBoxed(spawn.fields().get(0), oldMoods[0]).post();
        bus.begin(spawn).setBoxed(spawn.fields().get(0), oldMoods[1]).post();
        console.drain();

        Object angry = latest.loadClass("Game$Mood").getEnumConstants()[0];
        assertThat(heard).as("CALM is gone").containsExactly(angry, angry, null, angry);
    }

    @Test
    @SuppressWarnings("unchecked") // The test cannot name the plugin's types.
    void valueOfTheOldCopyIsStillAcceptedByItsTypesName() throws Exception {
        Inbox game = bus.openInbox("game");
        Plugins.run(classes, bus, game);
        Topic<Object> drop = (Topic<Object>) Topic.find("reloading.drop").orElseThrow();
        game.subscribe(drop, m -> heard.add(m.value()));
        Plugins.run(classes, bus, game);
        Plugins.run(classes, bus, game);

        bus.post(drop, heard.get(0));
        game.drain();

        assertThat(heard).hasSize(3).last().isSameAs(heard.get(0));
    }
}
