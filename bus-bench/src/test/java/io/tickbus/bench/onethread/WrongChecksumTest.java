package io.tickbus.bench.onethread;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tickbus.bench.Checksum;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test passes the check, upsets one message, and expects the same check to fail. */
class WrongChecksumTest {
    @Test
    void frameFailsOnAMessageOnTheWrongTopic() {
        Frame frame = new Frame();
        frame.contender = "direct";
        frame.mix = "random";
        frame.open();
        frame.frame();
        frame.verify();

        FrameBus sound = frame.bus;
        frame.bus = (topic, entity) -> sound.post(entity == Script.MESSAGES ? topic ^ 1 : topic, entity);
        frame.frame();

        assertFails(frame::verify);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tickbus", "gdx-ai"})
    void gameFailsOnAnExtraRareMessage(String contender) {
        GameFrame game = new GameFrame();
        game.contender = contender;
        game.logger = true;
        game.open();
        for (int i = 0; i < 5; i++) {
            game.game();
        }
        game.verify();

        game.stage.postRare(1, 7);
        game.stage.drain();

        assertFails(game::verify);
    }

    @ParameterizedTest
    @CsvSource({"tickbus, same", "tickbus, reordered", "tickbus-plain, reordered"})
    void worstFrameFailsOnAHandlerThatMissedAMessage(String contender, String handlers) {
        WorstFrame worst = new WorstFrame();
        worst.contender = contender;
        worst.handlers = handlers;
        worst.framesALevel = 3;
        worst.open();
        worst.worstFrame(new WorstFrame.Longest());
        worst.verify();

        worst.sums[worst.sums.length - 1] -= Checksum.expected(1);

        assertFails(worst::verify);
    }

    @Test
    void entitiesFailsOnARepeatedMessage() {
        Entities entities = new Entities();
        entities.contender = "hash-map";
        entities.entities = 1000;
        entities.churn = 1;
        entities.open();
        // More frames than it takes to replace every entity, and than there are in the rotation.
        for (int i = 0; i < 300; i++) {
            entities.entities();
        }
        entities.verify();

        entities.world.post(3500);

        assertFails(entities::verify);
    }

    @Test
    void timersFailsOnALostTimer() {
        Timers timers = new Timers();
        timers.contender = "gdx-ai";
        timers.pending = 1000;
        timers.open();
        timers.verify();

        timers.scheduler.cancel(0);
        for (int i = 0; i < 20; i++) {
            timers.timers();
        }

        assertFails(timers::verify);
    }

    private static void assertFails(Runnable check) {
        assertThatIllegalStateException().isThrownBy(check::run).withMessageContaining("checksum");
    }
}
