package io.tickbus.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.BooleanField;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Topic;
import io.tickbus.manual.Messages.Chat;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class MigratingTest extends Example {
    private final AtomicLong requests = new AtomicLong();
    private int score;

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

    // @start region=request-topics
    interface Buy {
        Topic<Buy> TOPIC = Topic.named("shop.buy");
        LongField<Buy> REPLY_TO = TOPIC.longField("replyTo");
        IntField<Buy> OFFER = TOPIC.intField("offer");
    }

    interface Answer {
        Topic<Answer> TOPIC = Topic.named("shop.answer");
        BooleanField<Answer> SOLD = TOPIC.booleanField("sold");
    }
    // @end

    // @start region=request
    void openShop() {
        main.subscribe(Buy.TOPIC, m -> {
            boolean sold = m.get(Buy.OFFER) >= 10;
            bus.begin(Answer.TOPIC)
                    .to(m.get(Buy.REPLY_TO))
                    .set(Answer.SOLD, sold)
                    .post();
        });
    }

    void buy(int offer) {
        long request = requests.decrementAndGet(); // negative, so that it is no entity's ID
        Scope waiting = main.newScope();
        waiting.subscribe(Answer.TOPIC, request, m -> {
            log(offer + (m.get(Answer.SOLD) ? " accepted" : " refused"));
            waiting.close();
        });
        bus.begin(Buy.TOPIC).set(Buy.REPLY_TO, request).set(Buy.OFFER, offer).post();
    }
    // @end

    @Test
    void eachRequestGetsItsOwnReplyOnce() {
        openShop();
        buy(5);
        buy(12);
        main.drain();
        bus.begin(Answer.TOPIC).to(requests.get()).post();
        main.drain();

        assertThat(log).containsExactly("5 refused", "12 accepted");
    }

    // @start region=sticky-topics
    interface Score {
        Topic<Score> TOPIC = Topic.named("score");
        IntField<Score> POINTS = TOPIC.intField("points");
        Topic<Void> WANTED = Topic.named("score.wanted");
    }
    // @end

    @Test
    void latecomerAsksForTheState() {
        // @start region=sticky
        // The owner of the state, at start-up:
        main.subscribe(
                Score.WANTED,
                m -> bus.begin(Score.TOPIC).set(Score.POINTS, score).post());

        // @end
        score = 42;
        bus.begin(Score.TOPIC).set(Score.POINTS, score).post();
        main.drain();
        // @start region=sticky
        // A latecomer:
        main.subscribe(Score.TOPIC, m -> log("score " + m.get(Score.POINTS)));
        bus.post(Score.WANTED);
        // @end
        main.drain();

        assertThat(log).containsExactly("score 42");
    }
}
