package io.tickbus.manual;

import static io.tickbus.manual.Messages.DIED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Bus;
import io.tickbus.BusFullException;
import io.tickbus.FloatField;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.ObjectField;
import io.tickbus.Topic;
import io.tickbus.manual.GameplayTest.Health;
import io.tickbus.manual.Messages.Damage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrapsTest extends Example {
    static final class Vector {
        float x;
    }

    interface Moved {
        Topic<Moved> TOPIC = Topic.named("unit.moved");
        ObjectField<Moved, Vector> POSITION = TOPIC.objectField("position", Vector.class);
    }

    /** Only one test may touch this, since it watches the class being initialised. */
    interface Teleport {
        Topic<Teleport> TOPIC = Topic.named("cheat.teleport");
    }

    @Test
    void undrainedInboxFillsTheBus() throws IOException {
        String page = Files.readString(ManualTest.ROOT.resolve("docs/traps.md")).replace('\n', ' ');
        try (Bus small = Bus.builder().capacity(1024).maxCapacity(1024).build()) {
            Inbox menu = small.openInbox("menu");
            for (int i = 0; i < 1024; i++) {
                small.post(DIED);
            }

            assertThatThrownBy(() -> small.post(DIED))
                    .isInstanceOf(BusFullException.class)
                    .satisfies(full -> assertThat(page).contains(full.getMessage()));
            menu.close();
            small.post(DIED);
        }
    }

    @Test
    void fieldDeclaredTwiceIsOneField() {
        // @start region=declared-twice
        interface Jump {
            Topic<Jump> TOPIC = Topic.named("unit.jump");
            FloatField<Jump> X = TOPIC.floatField("x");
            FloatField<Jump> Y = TOPIC.floatField("x"); // wrong
        }
        // @end
        main.subscribe(Jump.TOPIC, m -> log(m.get(Jump.X) + " " + m.get(Jump.Y)));
        bus.begin(Jump.TOPIC).set(Jump.X, 1f).set(Jump.Y, 2f).post();
        main.drain();

        assertThat(log).containsExactly("2.0 2.0");
        assertThatIllegalArgumentException().isThrownBy(() -> Jump.TOPIC.intField("x"));
    }

    @Test
    void topicDeclaredTwiceIsOneTopic() {
        Topic<Void> doorOpened = Topic.named("trap.opened");
        Topic<Void> chestOpened = Topic.named("trap.opened");
        main.subscribe(doorOpened, m -> log("creak"));
        bus.post(chestOpened);
        main.drain();

        assertThat(log).containsExactly("creak");
        assertThatIllegalArgumentException().isThrownBy(() -> Topic.of("trap.opened", String.class));
    }

    @Test
    void reusedVectorArrivesChanged() {
        // @start region=reused-vector
        main.subscribe(Moved.TOPIC, m -> log("x = " + m.get(Moved.POSITION).x));

        Vector scratch = new Vector();
        scratch.x = 1;
        bus.begin(Moved.TOPIC).set(Moved.POSITION, scratch).post(); // wrong
        scratch.x = 2;
        main.drain(); // x = 2.0
        // @end
        assertThat(log).containsExactly("x = 2.0");
    }

    @Test
    void copyOutlivesItsHandler() {
        // @start region=copy
        List<Message<Damage>> history = new ArrayList<>();
        main.subscribe(Damage.TOPIC, m -> history.add(m.copy()));
        // @end
        bus.begin(Damage.TOPIC).set(Damage.AMOUNT, 1f).post();
        bus.begin(Damage.TOPIC).set(Damage.AMOUNT, 2f).post();
        main.drain();

        assertThat(history).extracting(m -> m.get(Damage.AMOUNT)).containsExactly(1f, 2f);
    }

    private static final Topic<Void> RESPAWNED = Topic.named("unit.respawned");

    @Test
    void forgetInAHandlerWipesAValueThatWasPostedBeforeTheDrain() {
        // @start region=late-forget
        main.subscribe(DIED, m -> bus.forget(Health.TOPIC, m.target()));

        bus.begin(DIED).to(ORC).post();
        bus.begin(Health.TOPIC).to(ORC).set(Health.LEFT, 100).retain().post(); // wrong
        main.drain(); // the forget comes last, and the new orc has no health
        // @end
        assertThat(bus.retained(Health.TOPIC)).isEmpty();
    }

    @Test
    void valueThatIsSetAndForgottenByHandlersSurvivesARespawn() {
        bus.begin(Health.TOPIC).to(ORC).set(Health.LEFT, 1).retain().post();
        main.subscribeRetained(Health.TOPIC, m -> log("health " + m.get(Health.LEFT)));
        main.subscribeForgets(Health.TOPIC, m -> log("gone"));
        // @start region=respawn
        main.subscribe(DIED, m -> bus.forget(Health.TOPIC, m.target()));
        main.subscribe(RESPAWNED, m -> {
            bus.begin(Health.TOPIC)
                    .to(m.target())
                    .set(Health.LEFT, 100)
                    .retain()
                    .post();
        });

        bus.begin(DIED).to(ORC).post();
        bus.begin(RESPAWNED).to(ORC).post();
        main.drain(); // the forget, and then the new health
        // @end
        assertThat(log).containsExactly("health 1", "gone", "health 100");
        assertThat(bus.retained(Health.TOPIC))
                .extracting(m -> m.get(Health.LEFT))
                .containsExactly(100);
    }

    // @start region=generation
    static long entityId(int slot, int generation) {
        return ((long) generation << 32) | slot;
    }
    // @end

    @Test
    void generationKeepsOldMessagesFromANewEntity() {
        bus.begin(Damage.TOPIC).to(entityId(3, 0)).set(Damage.AMOUNT, 99f).post();
        main.subscribe(Damage.TOPIC, entityId(3, 1), m -> log("hurt by " + m.get(Damage.AMOUNT)));
        bus.begin(Damage.TOPIC).to(entityId(3, 1)).set(Damage.AMOUNT, 1f).post();
        main.drain();

        assertThat(log).containsExactly("hurt by 1.0");
    }

    @Test
    void oneSubscriptionServesAPool() {
        float[] health = {100, 100};
        // @start region=one-subscription
        main.subscribe(Damage.TOPIC, m -> health[(int) m.target()] -= m.get(Damage.AMOUNT));
        // @end
        bus.begin(Damage.TOPIC).to(1).set(Damage.AMOUNT, 30f).post();
        main.drain();

        assertThat(health).containsExactly(100, 70);
    }

    @Test
    void topicIsFoundOnceItsClassIsInitialised() {
        // @start region=initialise
        boolean before = Topic.find("cheat.teleport").isPresent(); // false
        Topic.declare(Teleport.class);
        boolean after = Topic.find("cheat.teleport").isPresent(); // true
        // @end
        assertThat(before).isFalse();
        assertThat(after).isTrue();
    }
}
