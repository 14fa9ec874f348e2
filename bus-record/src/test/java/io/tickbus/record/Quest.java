package io.tickbus.record;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.Worker;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * A game that no two runs play alike: a worker answers at random moments, keys and volumes are random, and the state is
 * a hash of all that happens, in order. Its frames go through every way of draining.
 */
final class Quest implements AutoCloseable {
    static final int FRAMES = 60;

    interface Ask {
        Topic<Ask> TOPIC = Topic.named("quest.ask");
        LongField<Ask> STATE = TOPIC.longField("state");
    }

    interface Hit {
        Topic<Hit> TOPIC = Topic.named("quest.hit");
        IntField<Hit> DAMAGE = TOPIC.intField("damage");
    }

    static final Topic<Integer> ANSWER = Topic.of("quest.answer", Integer.class);
    static final Topic<Integer> KEY = Topic.of("quest.key", Integer.class);
    static final Topic<Integer> VOLUME = Topic.of("quest.volume", Integer.class);
    static final Topic<Long> SCORE = Topic.of("quest.score", Long.class);
    static final Topic<Void> PULSE = Topic.named("quest.pulse");

    final Bus bus = Bus.create();
    final Inbox main = bus.inbox("main").open();
    long state;
    /** From this frame on, hits do one more damage. */
    int ruleChangesAt = Integer.MAX_VALUE;

    private final Worker oracle = bus.inbox("oracle").start();
    private final Timeline timeline = bus.newTimeline();
    private final Scope menu = main.newScope("menu");
    private Scope level = main.newScope();
    private int frame;

    Quest() {
        oracle.subscribe(Ask.TOPIC, ask -> {
            if (random(3) == 0) {
                LockSupport.parkNanos(random(100_000));
            }
            bus.post(ANSWER, random(1000));
        });
        main.subscribe(ANSWER, this::onAnswer);
        main.subscribe(KEY, key -> mix(key.value()));
        main.subscribe(Hit.TOPIC, hit -> {
            mix(hit.get(Hit.DAMAGE));
            spin();
        });
        main.subscribe(PULSE, pulse -> ask());
        main.afterDrain(() -> mix(-1));
        menu.subscribe(ANSWER, answer -> mix(7L * answer.value()));
        menu.subscribe(Hit.TOPIC, hit -> mix(11));
        bus.begin(PULSE).postEvery(timeline, 2);
        bus.begin(VOLUME).value(random(100)).retain().post();
    }

    static Recorder.Builder recorderOf(Quest quest) {
        return Recorder.of(quest.main).inputs(ANSWER, KEY, VOLUME);
    }

    private void onAnswer(Message<Integer> answer) {
        mix(answer.value());
        hit();
        switch (answer.value() % 8) {
            case 0 -> menu.pause();
            case 1, 2 -> menu.resume();
            case 3 -> restartLevel();
            case 4 -> bus.begin(SCORE).to(state & 3).value(state).retain().post();
            case 5 -> bus.forget(SCORE, state & 3);
            default -> {}
        }
    }

    private void restartLevel() {
        level.close();
        level = main.newScopeFromNow();
        level.subscribe(ANSWER, answer -> mix(13L * answer.value()));
        level.subscribe(Hit.TOPIC, hit -> mix(17));
        level.subscribeRetained(VOLUME, volume -> mix(19L * volume.value()));
        level.subscribeRetained(SCORE, score -> mix(score.value()));
    }

    void playFrame() throws InterruptedException {
        for (int keys = random(3); keys > 0; keys--) {
            bus.post(KEY, random(100));
            bus.begin(VOLUME).to(random(2)).value(random(100)).retain().post();
        }
        ask();
        hit();
        ask();
        spin();
        switch (frame % 6) {
            case 0 -> mix(main.drain(2));
            case 1 -> mix(main.drainFor(20, MICROSECONDS));
            case 2 -> mix(bus.settle(1, MINUTES, main) ? 1 : 0);
            case 3 -> timeline.advance(5, main);
            default -> mix(main.drain());
        }
        frame++;
    }

    private void ask() {
        bus.begin(Ask.TOPIC).set(Ask.STATE, state).post();
    }

    private void hit() {
        int damage = (int) (state & 0xff) + (frame >= ruleChangesAt ? 1 : 0);
        bus.begin(Hit.TOPIC).to(frame).set(Hit.DAMAGE, damage).post();
    }

    private void mix(long value) {
        state = state * 1_000_003 + value;
    }

    private static void spin() {
        for (long end = System.nanoTime() + random(30_000); System.nanoTime() < end; ) {
            Thread.onSpinWait();
        }
    }

    /** Unseeded on purpose: only the recording may make two runs alike. */
    private static int random(int bound) {
        return ThreadLocalRandom.current().nextInt(bound);
    }

    @Override
    public void close() {
        oracle.close(); // first, or the bus would refuse its last answers
        bus.close();
    }
}
