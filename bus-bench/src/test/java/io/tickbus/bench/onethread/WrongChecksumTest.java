package io.tickbus.bench.onethread;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.api.Test;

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
