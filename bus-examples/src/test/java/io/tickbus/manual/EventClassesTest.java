package io.tickbus.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import org.junit.jupiter.api.Test;

class EventClassesTest extends Example {
    @Test
    void recordIsPostedAndHeardWithNoTopic() {
        // @start region=readme-events
        record Died(String name) {}

        main.on(Died.class, died -> log(died.name() + " fell"));
        bus.post(new Died("orc"));
        // @end
        main.drain();

        assertThat(log).containsExactly("orc fell");
    }

    @Test
    void beginLeadsToTargetsTimersAndState() {
        Timeline timeline = bus.newTimeline();
        // @start region=event-draft
        record Healed(int amount) {}

        main.on(Healed.class, PLAYER, healed -> log("+" + healed.amount()));
        bus.begin(new Healed(5)).to(PLAYER).retain().post();
        bus.begin(new Healed(1)).to(PLAYER).postAfter(timeline, 60);

        main.subscribe(Topic.of(Healed.class), m -> log(m.value() + " for " + m.target()));
        // @end
        timeline.advance(60, main);

        assertThat(log).containsExactly("+5", "Healed[amount=5] for 7", "+1", "Healed[amount=1] for 7");
        assertThat(bus.retained(Topic.of(Healed.class))).hasSize(1);
    }

    // @start region=family
    sealed interface Noise {}

    record Step(String ground) implements Noise {}

    record Shot(String gun) implements Noise {}
    // @end

    @Test
    void sealedTypeStandsForItsClasses() {
        // @start region=family-use
        Inbox audio = bus.inbox("audio").only(Topic.family(Noise.class)).open();
        audio.on(Noise.class, noise -> log("play " + noise));

        bus.post(new Step("grass"));
        bus.post(new Shot("bow"));
        // @end
        audio.drain();

        assertThat(log).containsExactly("play Step[ground=grass]", "play Shot[gun=bow]");
    }

    // @start region=bind
    record Looted(int gold) {
        static final Topic<Looted> TOPIC = Topic.bind("unit.looted", Looted.class);
    }
    // @end

    @Test
    void boundNameIsTheTopicOfAPost() {
        main.subscribeAll(m -> log(m.topic().name()));
        bus.post(new Looted(3));
        main.drain();

        assertThat(log).containsExactly("unit.looted");
        assertThat(Topic.of(Looted.class)).isSameAs(Looted.TOPIC);
    }
}
