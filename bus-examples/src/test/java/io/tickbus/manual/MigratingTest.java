package io.tickbus.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.FloatField;
import io.tickbus.LongField;
import io.tickbus.Subscription;
import io.tickbus.Topic;
import io.tickbus.TopicBatch;
import org.junit.jupiter.api.Test;

class MigratingTest extends Example {
    record Chat(String from, String text) {}

    @Test
    void subscribePostAndUnsubscribe() {
        // @start region=same-job
        Subscription chat = main.on(Chat.class, event -> log(event.text()));
        bus.post(new Chat("ada", "gg"));
        main.drain(); // the handler runs here
        chat.close();
        // @end
        bus.post(new Chat("ada", "anyone?"));
        main.drain();

        assertThat(log).containsExactly("gg");
    }

    @Test
    void eventStartsAsARecord() {
        // @start region=step-record
        record Hit(long unit, float amount) {}

        main.on(Hit.class, hit -> log(hit.unit() + " loses " + hit.amount()));
        bus.post(new Hit(ORC, 5));
        // @end
        main.drain();

        assertThat(log).containsExactly("8 loses 5.0");
    }

    @Test
    void busyEventBecomesFieldsAndThenABatch() {
        // @start region=step-fields
        interface Hit {
            Topic<Hit> TOPIC = Topic.named("combat.hit");
            FloatField<Hit> AMOUNT = TOPIC.floatField("amount");
        }

        main.subscribe(Hit.TOPIC, m -> log(m.target() + " loses " + m.get(Hit.AMOUNT)));
        bus.begin(Hit.TOPIC).to(ORC).set(Hit.AMOUNT, 5).post();
        // @end
        long[] inBlast = {PLAYER, ORC};
        // @start region=step-batch
        TopicBatch<Hit> hits = bus.newBatch(Hit.TOPIC, 64); // once

        for (long unit : inBlast) {
            hits.add(unit).set(Hit.AMOUNT, 9);
        }
        hits.flush();
        // @end
        main.drain();

        assertThat(log).containsExactly("8 loses 5.0", "7 loses 9.0", "8 loses 9.0");
    }

    interface Taunt {
        Topic<Taunt> TOPIC = Topic.named("unit.taunt");
        LongField<Taunt> SENDER = TOPIC.longField("sender");
    }

    @Test
    void senderIsAField() {
        main.subscribe(Taunt.TOPIC, ORC, m -> log("attack " + m.get(Taunt.SENDER)));
        bus.begin(Taunt.TOPIC).to(ORC).set(Taunt.SENDER, PLAYER).post();
        main.drain();

        assertThat(log).containsExactly("attack 7");
    }
}
