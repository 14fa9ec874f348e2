package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Everything;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Way;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Copies of messages: when they are equal, and how they are posted again. */
class CopyTest extends BusFixture {
    private final Inbox game = bus.openInbox("game");

    private Message<?> copyOf(Draft<?> draft) {
        List<Message<?>> copies = new ArrayList<>();
        try (Subscription copying = game.subscribeAll(m -> copies.add(m.copy()))) {
            draft.post();
            game.drain();
        }
        return copies.get(0);
    }

    private Draft<Everything> filled() {
        return Everything.fill(bus.begin(Everything.TOPIC));
    }

    @Test
    void copiesAreEqualWhenTopicTargetAndContentsAre() {
        Message<?> one = copyOf(filled().to(7));
        Message<?> same = copyOf(filled().set(Everything.LIST, new ArrayList<>(List.of("melee")))
                .to(7L)
                .retain());

        assertThat(one).isEqualTo(same).hasSameHashCodeAs(same);
    }

    @Test
    void anyDifferenceMakesThemUnequal() {
        List<Message<?>> copies = List.of(
                copyOf(filled()),
                copyOf(filled().to(0)),
                copyOf(filled().to(1L << 32)),
                copyOf(filled().set(Everything.BOOLEAN, false)),
                copyOf(filled().set(Everything.INT, 0)),
                copyOf(filled().set(Everything.LONG, 1)),
                copyOf(filled().set(Everything.FLOAT, 0)),
                copyOf(filled().set(Everything.DOUBLE, 0)),
                copyOf(filled().set(Everything.ENUM, null)),
                copyOf(filled().set(Everything.TEXT, null)),
                copyOf(filled().set(Everything.LIST, List.of())),
                copyOf(bus.begin(Ping.TOPIC)),
                copyOf(bus.begin(Pong.TOPIC)));

        assertThat(copies).allMatch(copy -> Collections.frequency(copies, copy) == 1);
    }

    @Test
    void fieldSetToItsDefaultEqualsOneLeftUnset() {
        Draft<Everything> zeroed = bus.begin(Everything.TOPIC)
                .set(Everything.LONG, 0)
                .set(Everything.DOUBLE, 0)
                .set(Everything.ENUM, null)
                .set(Everything.LIST, null);
        Message<?> set = copyOf(zeroed);
        copyOf(filled().to(9));
        Message<?> unset = copyOf(bus.begin(Everything.TOPIC));

        assertThat(set).isEqualTo(unset).hasSameHashCodeAs(unset);
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void copyCanBePostedAgainInEveryWay(Way way) throws Exception {
        for (Message<?> original :
                List.of(copyOf(filled().to(7)), copyOf(bus.begin(Chat.TOPIC).value(new Chat("hi"))))) {
            heard.clear();
            try (Subscription listening = game.subscribeAll(m -> heard.add(m.copy()))) {
                way.post(bus, publisher -> publisher.beginCopy(original));
                game.drain();
            }

            assertThat(heard).containsExactly(original);
        }
    }

    @Test
    void handlerCanForwardItsMessageChangedToAnotherBusThoughItConsumedIt() {
        Bus other = bus(8);
        Inbox far = other.openInbox("far");
        far.subscribe(Ping.TOPIC, 8, this::noteNumber);
        far.subscribe(Ping.TOPIC, m -> heard.add(m.get(Ping.CARGO)));
        game.subscribe(Ping.TOPIC, m -> {
            m.consume();
            other.beginCopy(m).to(8).set(Ping.N, 2).post();
            noteNumber(m);
        });

        draft(1).to(7).set(Ping.CARGO, "cargo").post();
        game.drain();
        far.drain();

        assertThat(heard).containsExactly(1, 2, "cargo");
    }

    @Test
    void intTargetIsTheLongOfTheSameValue() {
        assertThat(copyOf(draft(0).to(-1)).target()).isEqualTo(-1L);
    }
}
