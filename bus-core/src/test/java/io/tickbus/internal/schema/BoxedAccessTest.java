package io.tickbus.internal.schema;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Draft;
import io.tickbus.Field;
import io.tickbus.Idle;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Everything;
import java.util.List;
import org.junit.jupiter.api.Test;

class BoxedAccessTest extends BusFixture {
    private static <T> List<Object> readAll(Message<T> message) {
        return message.topic().fields().stream().map(message::getBoxed).toList();
    }

    private <T> void postAll(Topic<T> topic, List<Object> values) {
        Draft<T> draft = bus.begin(topic);
        for (int n = 0; n < values.size(); n++) {
            draft = draft.setBoxed(topic.fields().get(n), values.get(n));
        }
        draft.post();
    }

    @Test
    void fieldsTellTheirTypes() {
        assertThat(Everything.TOPIC.fields())
                .<Class<?>>extracting(Field::type)
                .containsExactly(
                        boolean.class,
                        int.class,
                        long.class,
                        float.class,
                        double.class,
                        Everything.Element.class,
                        String.class,
                        List.class);
    }

    @Test
    void consoleCanPostAndReadAnyMessageKnowingOnlyItsName() {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(Everything.TOPIC, m -> heard.add(Everything.read(m)));
        inbox.subscribeAll(m -> heard.add(readAll(m)));

        postAll(Topic.find("fixture.everything").orElseThrow(), Everything.FILLED);
        postAll(Everything.TOPIC, Everything.unset());
        inbox.drain();

        assertThat(heard).containsExactly(Everything.FILLED, Everything.FILLED, Everything.unset(), Everything.unset());
    }

    @Test
    void setBoxedTakesExactlyTheBoxedTypeAndARefusalLeavesTheDraftAsItWas() {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(Everything.TOPIC, m -> heard.add(Everything.read(m)));
        Draft<Everything> draft = Everything.fill(bus.begin(Everything.TOPIC));

        assertBadArgument(() -> draft.setBoxed(Everything.BOOLEAN, "true"), "critical", "boolean", "String");
        assertBadArgument(() -> draft.setBoxed(Everything.INT, 1L), "level", "int", "Long");
        assertBadArgument(() -> draft.setBoxed(Everything.LONG, 1), "source", "long", "Integer");
        assertBadArgument(() -> draft.setBoxed(Everything.FLOAT, 1d), "amount", "float", "Double");
        assertBadArgument(() -> draft.setBoxed(Everything.DOUBLE, 1f), "angle", "double", "Float");
        assertBadArgument(() -> draft.setBoxed(Everything.ENUM, Idle.SPIN), "element", "Idle");
        assertBadArgument(() -> draft.setBoxed(Everything.TEXT, 1), "text", "String", "Integer");
        assertThatThrownBy(() -> draft.setBoxed(Everything.INT, null)).hasMessageContainingAll("level", "null");
        draft.post();
        inbox.drain();

        assertThat(heard).containsExactly(Everything.FILLED);
    }

    @Test
    @SuppressWarnings("unchecked") // As a script would call it, with no compiler to check the type.
    void valueOfAWrongTypeIsRefusedAtTheCall() {
        Inbox inbox = bus.openInbox("game");
        Topic<Object> chat = (Topic<Object>) Topic.find(Chat.TOPIC.name()).orElseThrow();

        assertBadArgument(() -> bus.post(chat, "gg"), "fixture.chat", "harness.Chat", "String");
        assertBadArgument(() -> bus.begin(chat).value("gg"), "fixture.chat", "harness.Chat", "String");

        assertThat(inbox.drain()).isZero();
    }

    @Test
    void valueMayBeOfASubtype() {
        Topic<Number> score = Topic.of("boxed.score", Number.class);
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(score, m -> heard.add(m.value()));

        bus.post(score, 3);
        inbox.drain();

        assertThat(heard).containsExactly(3);
    }
}
