package io.tickbus.manual;

import static io.tickbus.manual.Messages.DIED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tickbus.Bus;
import io.tickbus.BusStats;
import io.tickbus.Draft;
import io.tickbus.Field;
import io.tickbus.Handler;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Topic;
import io.tickbus.manual.Messages.Damage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InspectionTest extends Example {
    @Test
    void statsShowAnInboxThatIsBehind() throws IOException {
        Inbox ui = bus.openInbox("ui");
        for (int i = 0; i < 1_500; i++) {
            bus.post(DIED);
        }
        main.drain();
        ui.drain(300);
        // @start region=stats
        BusStats stats = bus.stats();
        for (BusStats.InboxStats inbox : stats.inboxes()) {
            if (inbox.backlog() > 1_000) {
                log(inbox.name() + " is falling behind");
            }
        }
        // @end
        assertThat(log).containsExactly("ui is falling behind");
        assertThat(Files.readString(ManualTest.ROOT.resolve("docs/inspection.md")))
                .contains(stats.toString());
    }

    @Test
    void profileNamesTheTopicThatNobodyHeard() {
        // @start region=profiling
        try (Bus bus = Bus.builder().profiling(true).build()) {
            Inbox main = bus.openInbox("main");
            main.subscribe(Damage.TOPIC, m -> log("hurt"));
            bus.post(Damage.TOPIC);
            bus.post(DIED);
            main.drain();

            List<BusStats.TopicStats> costliestFirst = bus.stats().topics();
            List<Topic<?>> unheard = bus.stats().unheard(); // [unit.died]
            // @end
            assertThat(costliestFirst)
                    .hasSize(2)
                    .isSortedAccordingTo((a, b) -> Long.compare(b.handlerNanos(), a.handlerNanos()));
            assertThat(unheard).containsExactly(DIED);
            // @start region=profiling
        }
        // @end
    }

    static final class HealthBar implements Handler<Damage> {
        @Override
        public void onMessage(Message<Damage> message) {}
    }

    @Test
    void unheardMessagesAreCaughtAndExplained() throws IOException {
        // @start region=unheard
        Scope hud = main.newScope("hud");
        hud.subscribe(Damage.TOPIC, PLAYER, new HealthBar());
        main.subscribeUnheard(m -> log("nobody heard " + m));

        bus.begin(Damage.TOPIC).to(ORC).post();
        main.drain(); // nobody heard unit.damage{to=8, amount=0.0, element=null}
        String why = bus.explain(Damage.TOPIC);
        // @end
        assertThat(log).containsExactly("nobody heard unit.damage{to=8, amount=0.0, element=null}");
        assertThat(Files.readString(ManualTest.ROOT.resolve("docs/inspection.md")))
                .contains(why);
    }

    // @start region=boxed
    <T> void post(Topic<T> topic, Map<String, Object> values) {
        Draft<T> draft = bus.begin(topic);
        for (Field<T> field : topic.fields()) {
            if (values.containsKey(field.name())) {
                draft = draft.setBoxed(field, values.get(field.name()));
            }
        }
        draft.post();
    }

    <T> void print(Message<T> message) {
        for (Field<T> field : message.topic().fields()) {
            log(field.type().getSimpleName() + " " + field.name() + " = " + message.getBoxed(field));
        }
    }
    // @end

    @Test
    void consolePostsAndReadsByName() {
        assertThat(Topic.find(Damage.TOPIC.id())).contains(Damage.TOPIC);
        // @start region=by-name
        main.subscribeAll(this::print);
        post(Topic.find("unit.damage").orElseThrow(), Map.of("amount", 12.5f));
        main.drain(); // float amount = 12.5, Element element = null
        // @end
        assertThat(log).containsExactly("float amount = 12.5", "Element element = null");
        assertThatIllegalArgumentException().isThrownBy(() -> post(Damage.TOPIC, Map.of("amount", 12.5)));
    }
}
