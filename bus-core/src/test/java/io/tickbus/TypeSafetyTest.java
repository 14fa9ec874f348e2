package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.Javac;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypeSafetyTest {
    @TempDir
    Path output;

    @Test
    void anotherMessageTypesFieldDoesNotCompile() {
        String source = """
                import io.tickbus.*;
                class Game {
                    interface Damage {
                        Topic<Damage> TOPIC = Topic.named("damage");
                        FloatField<Damage> AMOUNT = TOPIC.floatField("amount");
                        ObjectField<Damage, String> CAUSE = TOPIC.objectField("cause", String.class);
                    }
                    interface Heal {
                        Topic<Heal> TOPIC = Topic.named("heal");
                        FloatField<Heal> AMOUNT = TOPIC.floatField("amount");
                    }
                    void play(Bus bus, Inbox inbox, Topic<String> chat, Handler<Heal> healer) {
                        bus.begin(Damage.TOPIC).set(Damage.AMOUNT, 1f).post();
                        bus.begin(Damage.TOPIC).set(Heal.AMOUNT, 1f).post(); // refused
                        bus.begin(Damage.TOPIC).setBoxed(Heal.AMOUNT, 1f).post(); // refused
                        bus.begin(Damage.TOPIC).set(Damage.AMOUNT, 1d).post(); // refused
                        bus.begin(Damage.TOPIC).set(Damage.CAUSE, "fall").post();
                        bus.begin(Damage.TOPIC).set(Damage.CAUSE, 1).post(); // refused
                        inbox.subscribe(Damage.TOPIC, m -> m.get(Damage.AMOUNT));
                        inbox.subscribe(Damage.TOPIC, m -> m.get(Heal.AMOUNT)); // refused
                        inbox.subscribe(Heal.TOPIC, healer);
                        inbox.subscribe(Damage.TOPIC, healer); // refused
                        inbox.subscribeAll(m -> m.as(Heal.TOPIC).get(Heal.AMOUNT));
                        inbox.subscribeAll(m -> m.get(Heal.AMOUNT)); // refused
                        bus.post(chat, "gg");
                        bus.post(chat, 1); // refused
                    }
                }
                """;
        List<String> lines = source.lines().toList();

        List<String> refused = Javac.compile(source, output).stream()
                .map(error -> lines.get((int) error.getLineNumber() - 1))
                .distinct()
                .toList();

        assertThat(refused)
                .containsExactlyInAnyOrderElementsOf(lines.stream()
                        .filter(line -> line.endsWith("// refused"))
                        .toList());
    }
}
