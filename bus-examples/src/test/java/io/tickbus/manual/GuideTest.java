package io.tickbus.manual;

import static io.tickbus.manual.Messages.DIED;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.BusNode;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Publisher;
import io.tickbus.Scope;
import io.tickbus.Worker;
import io.tickbus.manual.Messages.Chat;
import io.tickbus.manual.Messages.Damage;
import io.tickbus.manual.Messages.Element;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GuideTest extends Example {
    @Test
    void posting() {
        main.subscribeAll(m -> log(m.toString()));
        // @start region=post
        bus.begin(Damage.TOPIC)
                .to(PLAYER)
                .set(Damage.AMOUNT, 12.5f)
                .set(Damage.ELEMENT, Element.FIRE)
                .post();
        bus.post(Chat.TOPIC, new Chat("ada", "gg"));
        bus.begin(DIED).to(ORC).post();
        // @end
        main.drain();

        assertThat(log)
                .containsExactly(
                        "unit.damage{to=7, amount=12.5, element=FIRE}",
                        "chat{value=Chat[from=ada, text=gg]}",
                        "unit.died{to=8}");
    }

    @Test
    void batchPostsWhenFullAndWhenFlushed() {
        // @start region=batch
        Batch batch = bus.newBatch(64); // once; one thread at a time uses it

        for (long unit = 0; unit < 100; unit++) {
            batch.begin(Damage.TOPIC).to(unit).set(Damage.AMOUNT, 1f).post();
        }
        // @end
        assertThat(main.drain()).isEqualTo(64);
        // @start region=batch
        batch.flush(); // the first 64 went when the batch was full; this posts the other 36
        // @end
        assertThat(main.drain()).isEqualTo(36);
    }

    @Test
    void inboxDeliversWhenDrained() {
        // @start region=inbox
        Inbox ui = bus.openInbox("ui");
        ui.subscribe(Chat.TOPIC, m -> log(m.value().text()));
        ui.afterDrain(() -> log("redraw"));

        bus.post(Chat.TOPIC, new Chat("ada", "gg"));
        bus.post(Chat.TOPIC, new Chat("bob", "wp"));
        // @end
        assertThat(log).isEmpty();
        // @start region=inbox
        ui.drain(); // gg, wp, redraw
        // @end
        assertThat(log).containsExactly("gg", "wp", "redraw");
    }

    @Test
    void workerDeliversOnItsOwnThread() throws InterruptedException {
        // @start region=worker
        Worker audio = bus.startWorker("audio");
        audio.subscribe(DIED, m -> log(Thread.currentThread().getName()));

        bus.post(DIED);
        boolean handled = audio.flush(30, SECONDS); // tickbus-audio
        // @end
        assertThat(handled).isTrue();
        assertThat(log).containsExactly("tickbus-audio");
    }

    @Test
    void targetsChooseTheSubscriptions() {
        // @start region=targets
        main.subscribe(Damage.TOPIC, PLAYER, m -> log("player"));
        main.subscribe(Damage.TOPIC, m -> log("anyone"));
        main.subscribeAll(ORC, m -> log("orc"));

        bus.begin(Damage.TOPIC).to(PLAYER).post(); // player, anyone
        bus.begin(Damage.TOPIC).to(ORC).post(); // anyone, orc
        bus.post(Damage.TOPIC); // anyone
        main.drain();
        // @end
        assertThat(log).containsExactly("player", "anyone", "anyone", "orc", "anyone");
    }

    @Test
    void scopeEndsWithItsEntity() {
        // @start region=scopes
        Scope level = main.newScope();
        Scope orc = level.newScope();
        orc.subscribe(Damage.TOPIC, ORC, m -> log("hurt"));
        orc.subscribe(DIED, ORC, m -> orc.close());

        bus.begin(Damage.TOPIC).to(ORC).post(); // hurt
        bus.begin(DIED).to(ORC).post();
        bus.begin(Damage.TOPIC).to(ORC).post(); // nobody hears this one
        main.drain();
        // @end
        assertThat(log).containsExactly("hurt");
    }

    // @start region=node
    static final class Barrel extends BusNode {
        Barrel(Publisher publisher) {
            super(publisher);
        }

        @Override
        protected void onNotify(Message<?> m) {
            if (m.is(Damage.TOPIC) && m.as(Damage.TOPIC).get(Damage.ELEMENT) == Element.FIRE) {
                begin(DIED).to(m.target()).post();
            }
        }
    }
    // @end

    @Test
    void nodeHearsItsEntityOnceAttached() {
        long barrelId = 9;
        // @start region=attach
        main.own(new Barrel(bus)).attach(main, barrelId);
        // @end
        main.subscribe(DIED, m -> log(m.toString()));

        bus.begin(Damage.TOPIC).to(barrelId).set(Damage.ELEMENT, Element.ICE).post();
        bus.begin(Damage.TOPIC).to(ORC).set(Damage.ELEMENT, Element.FIRE).post();
        bus.begin(Damage.TOPIC).to(barrelId).set(Damage.ELEMENT, Element.FIRE).post();
        main.drain();

        assertThat(log).containsExactly("unit.died{to=9}");
    }

    @Test
    void failureGoesToOnError() {
        // @start region=errors
        try (Bus bus = Bus.builder()
                .onError(e -> log(e.inboxName() + " failed on " + e.message()))
                .build()) {
            Inbox main = bus.openInbox("main");
            main.subscribe(DIED, m -> log("bury " + m.target())); // throws: there is no target
            main.subscribe(DIED, m -> log("still called"));

            bus.post(DIED);
            main.drain();
        }
        // @end
        assertThat(log).containsExactlyInAnyOrder("main failed on unit.died{}", "still called");
    }

    // @start region=testing
    static final class Health {
        private float left = 100;

        Health(Scope scope, Publisher out, long unit) {
            scope.subscribe(Damage.TOPIC, unit, m -> {
                left -= m.get(Damage.AMOUNT);
                if (left <= 0) {
                    out.begin(DIED).to(unit).post();
                }
            });
        }
    }

    @Test
    void lethalDamageKills() {
        try (Bus bus = Bus.create()) {
            Inbox inbox = bus.openInbox("test");
            Health health = new Health(inbox, bus, ORC);
            List<Message<Void>> deaths = new ArrayList<>();
            inbox.subscribe(DIED, m -> deaths.add(m.copy()));

            bus.begin(Damage.TOPIC).to(ORC).set(Damage.AMOUNT, 100f).post();
            inbox.drain();

            assertThat(health.left).isZero();
            assertThat(deaths).extracting(Message::target).containsExactly(ORC);
        }
    }
    // @end
}
