package io.tickbus.manual;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.IntField;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Topic;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class GameplayTest extends Example {
    private static final Topic<Void> CLICK = Topic.named("mouse.click");
    private static final Topic<Void> FIND_PATH = Topic.named("path.wanted");
    private static final Topic<String> PATH = Topic.of("path.found", String.class);

    private boolean menuIsOpen;

    @Test
    void menuTakesAClickBeforeTheWorld() {
        // @start region=priority
        main.subscribe(CLICK, m -> log("shoot"));

        Scope menu = main.newScope("menu", 10);
        menu.subscribe(CLICK, m -> {
            if (menuIsOpen) {
                log("choose");
                m.consume();
            }
        });
        // @end
        for (boolean open : new boolean[] {true, false}) {
            menuIsOpen = open;
            bus.post(CLICK);
            main.drain();
        }

        assertThat(log).containsExactly("choose", "shoot");
    }

    // @start region=question
    static final class Hit {
        static final Topic<Hit> TOPIC = Topic.of("unit.hit", Hit.class);
        float amount;
    }
    // @end

    @Test
    void dispatchModifiesAndVetoes() {
        // @start region=dispatch
        main.subscribe(Hit.TOPIC, ORC, m -> m.value().amount /= 2); // armour
        main.subscribe(Hit.TOPIC, PLAYER, m -> m.consume()); // a shield

        Hit hit = new Hit();
        hit.amount = 10;
        boolean orcIsSpared = bus.begin(Hit.TOPIC).to(ORC).value(hit).dispatch(main); // false, and the amount is 5
        boolean playerIsSpared = bus.begin(Hit.TOPIC).to(PLAYER).value(hit).dispatch(main); // true
        // @end
        assertThat(orcIsSpared).isFalse();
        assertThat(hit.amount).isEqualTo(5);
        assertThat(playerIsSpared).isTrue();
    }

    interface Health {
        Topic<Health> TOPIC = Topic.named("unit.health");
        IntField<Health> LEFT = TOPIC.intField("left");
    }

    @Test
    void latecomerGetsTheLastValueAndThenTheLiveOnes() {
        // @start region=retain
        bus.begin(Health.TOPIC).to(ORC).set(Health.LEFT, 90).retain().post();
        bus.begin(Health.TOPIC).to(ORC).set(Health.LEFT, 80).retain().post();
        main.drain();

        main.subscribeRetained(Health.TOPIC, m -> log("health " + m.get(Health.LEFT)));
        bus.begin(Health.TOPIC).to(ORC).set(Health.LEFT, 70).retain().post();
        main.drain(); // health 80, health 70
        // @end
        assertThat(log).containsExactly("health 80", "health 70");
        assertThat(bus.retained(Health.TOPIC)).hasSize(1);
    }

    @Test
    void hudDropsTheRowOfAForgottenUnit() {
        Map<Long, Integer> rows = new HashMap<>();
        bus.begin(Health.TOPIC).to(ORC).set(Health.LEFT, 80).retain().post();
        bus.begin(Health.TOPIC).to(PLAYER).set(Health.LEFT, 50).retain().post();
        // @start region=forget
        main.subscribeRetained(Health.TOPIC, m -> rows.put(m.target(), m.get(Health.LEFT)));
        main.subscribeForgets(Health.TOPIC, m -> {
            if (m.hasTarget()) {
                rows.remove(m.target());
            } else {
                rows.clear();
            }
        });

        bus.forget(Health.TOPIC, ORC);
        // @end
        main.drain();
        assertThat(rows).containsExactly(Map.entry(PLAYER, 50));
        assertThat(bus.retained(Health.TOPIC)).extracting(Message::target).containsExactly(PLAYER);

        bus.forget(Health.TOPIC);
        main.drain();
        assertThat(rows).isEmpty();
    }

    @Test
    void nextAwaitsTheReplyOnce() throws InterruptedException {
        // @start region=next
        bus.startWorker("paths").subscribe(FIND_PATH, m -> {
            bus.begin(PATH).to(m.target()).value("north").post();
        });

        CompletableFuture<Message<String>> reply = main.next(PATH, ORC);
        CompletableFuture<Void> walking = reply.thenAccept(m -> log("walk " + m.value()));
        bus.begin(FIND_PATH).to(ORC).post();
        // @end
        bus.begin(FIND_PATH).to(ORC).post();
        assertThat(bus.settle(30, SECONDS, main)).isTrue();

        assertThat(walking).isCompleted();
        assertThat(log).containsExactly("walk north");
    }
}
