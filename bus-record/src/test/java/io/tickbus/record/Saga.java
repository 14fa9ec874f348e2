package io.tickbus.record;

import static io.tickbus.record.harness.Topics.key;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Draft;
import io.tickbus.Inbox;
import io.tickbus.LongField;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.LongUnaryOperator;

/**
 * A seeded game that can be saved. Its state is a hash of all that it hears and sees, in order, and decides what it does
 * next: pause, restart a level, retain, arm and cancel timers, and drain in every way. One worker answers at moments of
 * its own, as an input. Another answers in step, and is compared. It leaves messages queued at the end of each frame.
 */
final class Saga implements AutoCloseable {
    interface Deed {
        Topic<Deed> TOPIC = Topic.named("saga.deed");
        LongField<Deed> VALUE = TOPIC.longField("value");
    }

    interface Score {
        Topic<Score> TOPIC = Topic.named("saga.score");
        LongField<Score> VALUE = TOPIC.longField("value");
    }

    interface Alarm {
        Topic<Alarm> TOPIC = Topic.named("saga.alarm");
        LongField<Alarm> VALUE = TOPIC.longField("value");
    }

    static final Topic<Void> ASK = Topic.named("saga.ask");
    static final Topic<Void> ANSWER = Topic.named("saga.answer");
    static final Topic<Void> STEP = Topic.named("saga.step");
    static final Topic<Void> STEPPED = Topic.named("saga.stepped");
    static final Topic<Void> KEY = Topic.named("saga.key");
    static final Topic<Void> NOISE = Topic.named("saga.noise");

    final Bus bus = Bus.builder().capacity(64).build();
    final Inbox main = bus.openInbox("main");
    long state;
    long frame;

    /** What comes from outside. A replay is given another seed for it, so only the recording can make two runs alike. */
    private final Random outside;

    private final Scope menu = main.newScope("menu");
    private final List<Long> watched = new ArrayList<>();
    private Scope level = main.newScope();
    private Timeline timeline = bus.newTimeline();
    private boolean paused;
    private long lastTimer;
    /** The stepping worker's own state, which the game reads while that rests. */
    private long steps;

    Saga(long seed, long outsideSeed) {
        state = seed;
        outside = new Random(outsideSeed);
        Random oracle = new Random(~outsideSeed);
        bus.startWorker("oracle")
                .subscribe(
                        ASK, ask -> bus.begin(ANSWER).to(oracle.nextInt(1000)).post());
        bus.startWorker("stepper").subscribe(STEP, this::onStep);
        main.subscribe(ANSWER, answer -> act(answer.target()));
        main.subscribe(KEY, key -> act(key.target()));
        main.subscribe(STEPPED, stepped -> mix(stepped.target()));
        main.subscribe(Deed.TOPIC, deed -> mix(deed.get(Deed.VALUE)));
        main.subscribe(Alarm.TOPIC, alarm -> act(alarm.get(Alarm.VALUE) + timeline.now()));
        main.subscribeForgets(Score.TOPIC, forget -> mix(23));
        main.afterDrain(() -> mix(-1));
        menu.subscribe(Deed.TOPIC, deed -> mix(7 * deed.get(Deed.VALUE)));
        menu.subscribe(KEY, key -> mix(11));
        restartLevel();
    }

    Recorder.Builder recorder() {
        return Recorder.of(main).inputs(ANSWER, KEY).exclude(NOISE);
    }

    private void onStep(Message<Void> step) {
        steps += step.target();
        bus.begin(STEPPED).to(steps).post();
    }

    private void act(long cause) {
        mix(cause);
        switch (pick(16)) {
            case 0 -> setPaused(true);
            case 1, 2, 3 -> setPaused(false);
            case 4 -> restartLevel();
            case 5 -> bus.forget(Score.TOPIC, pick(3));
            case 6 -> mix(timeline.cancel(lastTimer) ? 1 : 0);
            case 7 -> mix(timeline.cancelTarget(pick(4)));
            case 8 -> arm(0);
            case 9 -> score();
            case 10 -> armed(alarm().postEvery(timeline, 7 + pick(9)));
            case 11 -> main.newScopeFromNow().close();
            default -> deed(state);
        }
    }

    private void setPaused(boolean pause) {
        paused = pause;
        if (pause) {
            menu.pause();
        } else {
            menu.resume();
        }
    }

    private void restartLevel() {
        level.close();
        watched.clear();
        level = main.newScopeFromNow();
        level.subscribe(Deed.TOPIC, deed -> mix(13));
        level.subscribe(KEY, key -> mix(17));
        level.subscribeRetained(Score.TOPIC, score -> mix(score.get(Score.VALUE)));
    }

    /** One frame of the recording. */
    void playFrame() throws InterruptedException {
        for (int keys = outside.nextInt(3); keys > 0; keys--) {
            bus.begin(KEY).to(outside.nextInt(100)).post();
        }
        bus.post(NOISE);
        bus.retained(Score.TOPIC).forEach(score -> mix(score.get(Score.VALUE)));
        if (pick(8) == 0) { // it hears the values as of the inbox's place, where the call above sees the latest
            watch(pick(3));
        }
        if (pick(30) == 0) {
            timeline.close();
            timeline = bus.newTimeline();
        }
        for (int timers = pick(5); timers > 0; timers--) {
            arm(pick(40));
        }
        bus.post(ASK);
        switch (pick(6)) {
            case 0, 1 -> mix(main.drain(pick(12)));
            case 2 -> assertThat(bus.settle(1, TimeUnit.MINUTES, main)).isTrue();
            case 3, 4 -> timeline.advance(pick(6), main);
            default -> mix(main.drain());
        }
        frame++;
        deed(frame);
        score();
        bus.post(NOISE);
        bus.begin(STEP).to(pick(100)).post();
        assertThat(bus.settle(1, TimeUnit.MINUTES)).isTrue();
        bus.post(ASK);
    }

    private void watch(long target) {
        watched.add(target);
        level.subscribeRetained(Score.TOPIC, target, score -> mix(19 * score.get(Score.VALUE)));
    }

    private void arm(long delay) {
        armed(alarm().postAfter(timeline, delay));
    }

    private void armed(long timer) {
        lastTimer = timer;
        deed(timer);
    }

    private Draft<Alarm> alarm() {
        return bus.begin(Alarm.TOPIC).to(pick(4)).set(Alarm.VALUE, state);
    }

    private void score() {
        bus.begin(Score.TOPIC).to(pick(3)).set(Score.VALUE, state).retain().post();
    }

    private void deed(long value) {
        bus.begin(Deed.TOPIC).set(Deed.VALUE, value).post();
    }

    private int pick(int bound) {
        mix(bound);
        return (int) ((state >>> 20) % bound);
    }

    private void mix(long value) {
        state = (state + value) * 0x9E3779B97F4A7C15L + 1;
        state ^= state >>> 29;
    }

    void save(OutputStream stream) throws IOException {
        DataOutputStream out = new DataOutputStream(stream);
        Snapshot.write(out, bus, timeline);
        for (long value : new long[] {state, frame, lastTimer, steps, paused ? 1 : 0, watched.size()}) {
            out.writeLong(value);
        }
        for (long target : watched) {
            out.writeLong(target);
        }
    }

    void load(InputStream stream) throws IOException {
        DataInputStream in = new DataInputStream(stream);
        LongUnaryOperator ids = Snapshot.read(in, bus, timeline);
        if (outside.nextBoolean()) {
            main.drain(); // as a game does to rebuild its views
        }
        state = in.readLong();
        frame = in.readLong();
        lastTimer = ids.applyAsLong(in.readLong());
        steps = in.readLong();
        setPaused(in.readLong() == 1);
        restartLevel();
        for (long left = in.readLong(); left > 0; left--) {
            watch(in.readLong());
        }
    }

    @Override
    public void close() {
        try (bus) {
            assertThat(bus.settle(1, TimeUnit.MINUTES)).isTrue(); // a closed bus would refuse the last answers
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
    }
}
