package io.tickbus;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Refusals.assertMisuse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Everything;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class MessageTest extends BusFixture {
    @OnInboxAndWorker
    void messageOfUnknownTypeTellsItsTopicAndCanBeNarrowed(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribeAll(m -> {
            heard.addAll(List.of(
                    m.topic(),
                    m.is(Ping.TOPIC),
                    m.is(Pong.TOPIC),
                    m.as(Ping.TOPIC).get(Ping.N)));
            assertBadArgument(() -> m.as(Pong.TOPIC), "fixture.ping", "fixture.pong");
        });

        ping(5);
        game.catchUp();

        assertThat(heard).containsExactly(Ping.TOPIC, true, false, 5);
    }

    @OnInboxAndWorker
    void messageExpiresWithItsHandlersCall(Kind kind) {
        Recipient game = open(kind);
        AtomicReference<Message<Ping>> kept = new AtomicReference<>();
        game.scope().subscribe(Ping.TOPIC, kept::set);

        draft(5).to(7).post();
        game.catchUp();

        Message<Ping> m = kept.get();
        List<ThrowingCallable> uses = List.of(
                m::topic,
                m::hasTarget,
                m::target,
                m::value,
                m::copy,
                m::consume,
                () -> m.get(Ping.N),
                () -> m.get(Ping.CARGO),
                () -> m.getBoxed(Ping.N),
                () -> m.is(Ping.TOPIC),
                () -> m.as(Ping.TOPIC));
        uses.forEach(use -> assertMisuse(use, "copy()"));
        assertThat(m.toString()).as("a debugger may still print it").doesNotContain("5");
    }

    @Test
    void messageHasExpiredByTheTimeAfterDrainRuns() {
        Inbox inbox = bus.openInbox("game");
        AtomicReference<Message<Ping>> kept = new AtomicReference<>();
        inbox.subscribe(Ping.TOPIC, kept::set);
        inbox.afterDrain(() -> heard.add(catchThrowable(kept.get()::topic)));

        ping(0);
        inbox.drain();

        assertThat(heard).singleElement().isInstanceOf(IllegalStateException.class);
    }

    @OnInboxAndWorker
    void copyOutlivesTheCallAndTheSlot(Kind kind) {
        use(builder().capacity(2));
        Recipient game = open(kind);
        List<Message<?>> copies = new ArrayList<>();
        game.scope().subscribeAll(m -> copies.add(m.copy()));

        Everything.fill(bus.begin(Everything.TOPIC)).to(7).post();
        bus.post(Chat.TOPIC, new Chat("gg"));
        game.catchUp();
        pings(10);
        game.catchUp();

        Message<Everything> first = copies.get(0).as(Everything.TOPIC);
        assertThat(Everything.read(first)).isEqualTo(Everything.FILLED);
        assertThat(Everything.read(first.copy())).isEqualTo(Everything.FILLED);
        assertThat(first.target()).isEqualTo(7);
        assertThat(copies.get(1).value()).isEqualTo(new Chat("gg"));
        assertThat(copies.get(1).hasTarget()).isFalse();
    }

    @Test
    void toStringShowsTheTopicTheTargetAndTheContent() {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribeAll(m -> heard.add(m.toString()));

        Everything.fill(bus.begin(Everything.TOPIC)).to(4711).post();
        bus.post(Chat.TOPIC, new Chat("gg"));
        inbox.drain();

        assertThat(heard.get(0))
                .asString()
                .contains(
                        "fixture.everything",
                        "4711",
                        "critical=true",
                        "level=-7",
                        "amount=12.5",
                        "angle=-0.25",
                        "element=ICE",
                        "ouch",
                        "melee");
        assertThat(heard.get(1))
                .asString()
                .contains("fixture.chat", "Chat[text=gg]")
                .doesNotContain("0");
    }
}
