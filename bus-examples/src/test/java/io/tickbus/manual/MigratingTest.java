package io.tickbus.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.LongField;
import io.tickbus.Subscription;
import io.tickbus.Topic;
import io.tickbus.manual.Messages.Chat;
import org.junit.jupiter.api.Test;

class MigratingTest extends Example {
    @Test
    void subscribePostAndUnsubscribe() {
        // @start region=same-job
        Subscription chat = main.subscribe(Chat.TOPIC, m -> log(m.value().text()));
        bus.post(Chat.TOPIC, new Chat("ada", "gg"));
        main.drain(); // the handler runs here
        chat.close();
        // @end
        bus.post(Chat.TOPIC, new Chat("ada", "anyone?"));
        main.drain();

        assertThat(log).containsExactly("gg");
    }

    // @start region=sender-topic
    interface Taunt {
        Topic<Taunt> TOPIC = Topic.named("unit.taunt");
        LongField<Taunt> SENDER = TOPIC.longField("sender");
    }
    // @end

    @Test
    void senderIsAField() {
        // @start region=sender
        main.subscribe(Taunt.TOPIC, ORC, m -> log("attack " + m.get(Taunt.SENDER)));
        bus.begin(Taunt.TOPIC).to(ORC).set(Taunt.SENDER, PLAYER).post();
        // @end
        main.drain();

        assertThat(log).containsExactly("attack 7");
    }
}
