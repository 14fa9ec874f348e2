package io.tickbus.internal.schema;

import static io.tickbus.harness.Refusals.assertNullRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Draft;
import io.tickbus.Handler;
import io.tickbus.Inbox;
import io.tickbus.IntField;
import io.tickbus.ObjectField;
import io.tickbus.Topic;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Way;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DeclaringTest extends BusFixture {
    /** Nothing but the test of {@code declare} may touch this. */
    private interface Untouched {
        Topic<Untouched> TOPIC = Topic.named("test.declaring.untouched");
        IntField<Untouched> LEVEL = TOPIC.intField("level");
    }

    @Test
    void declareMakesAHoldersTopicsAndFieldsKnown() {
        Topic.declare(Untouched.class, Ping.class, Untouched.class);

        assertThat(Topic.find("test.declaring.untouched").orElseThrow().fields())
                .singleElement()
                .satisfies(field -> assertThat(field).isEqualTo(Untouched.LEVEL));
        assertNullRefused(() -> Topic.declare(Ping.class, null));
    }

    @Test
    void primitiveClassStandsForItsWrapper() {
        Topic<Integer> score = Topic.of("test.declaring.score", int.class);
        Inbox game = bus.openInbox("game");
        game.subscribe(score, m -> heard.add(m.value()));

        bus.post(score, 12);
        game.drain();

        assertThat(heard).containsExactly(12);
        assertThat(score.valueType()).contains(Integer.class);
        assertThat(Topic.of("test.declaring.score", Integer.class)).isEqualTo(score);
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void fourObjectsTravelAndAreKeptAndRetainedAndAFifthIsRefused(Way way) throws Exception {
        Topic<Void> topic = freshTopic("test.declaring.four");
        List<ObjectField<Void, String>> fields = Stream.of("a", "b", "c", "d")
                .map(name -> topic.<String>objectField(name, String.class))
                .toList();
        Handler<Void> reader = m -> heard.add(fields.stream().map(m::get).collect(Collectors.joining()));
        Inbox narrow = bus.inbox("narrow").only(topic).open();
        narrow.subscribe(topic, reader);
        narrow.pause();

        way.post(bus, publisher -> {
            Draft<Void> draft = publisher.begin(topic).retain();
            for (ObjectField<Void, String> field : fields) {
                draft = draft.set(field, field.name());
            }
            return draft;
        });
        narrow.drain();
        narrow.subscribeRetained(topic, reader);
        narrow.resume();
        narrow.drain();

        assertThat(heard).containsExactly("abcd", "abcd");
        assertThatThrownBy(() -> heard.add(topic.objectField("e", String.class)))
                .hasMessageContaining("4 objects");
    }
}
