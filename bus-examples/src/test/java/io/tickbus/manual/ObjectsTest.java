package io.tickbus.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Bus;
import io.tickbus.Topic;
import io.tickbus.record.Codecs;
import io.tickbus.record.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The examples of docs/objects.md. */
class ObjectsTest {
    private static final Topic<Chest> CHEST = Topic.of("chest", Chest.class);

    static class Item {}

    static final class Wand extends Item {}

    static final class Potion extends Item {}

    record Monster(long id) {}

    record Chest(List<Item> items, Monster guard) {}

    @Test
    void aSaveWithAReferenceAndSubclasses() throws IOException {
        Monster orc = new Monster(7);
        Map<Long, Monster> monsters = Map.of(orc.id(), orc);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Bus bus = Bus.create();
                Bus loaded = Bus.create()) {
            bus.begin(CHEST)
                    .value(new Chest(List.of(new Item(), new Wand()), orc))
                    .retain()
                    .post();

            // @start region=codecs
            Codecs codecs = Codecs.builder()
                    .as(Monster.class, Long.class, Monster::id, monsters::get)
                    .subtypes(Item.class, Wand.class, Potion.class)
                    .build();
            Snapshot.write(out, codecs, bus);
            // @end
            Snapshot.read(new ByteArrayInputStream(out.toByteArray()), codecs, loaded);

            Chest back = loaded.retained(CHEST).get(0).value();
            assertThat(back.guard()).isSameAs(orc);
            assertThat(back.items()).hasExactlyElementsOfTypes(Item.class, Wand.class);
            String page = Files.readString(ManualTest.ROOT.resolve("docs/objects.md"));
            String shown = page.split("```(text)?", -1)[1].strip().replaceAll("\\R", " ");
            assertThatThrownBy(() -> Snapshot.write(out, bus))
                    .hasMessageEndingWith(shown.replace("game.", ObjectsTest.class.getName() + "$"));
        }
    }
}
