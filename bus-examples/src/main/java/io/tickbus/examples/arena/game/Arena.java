package io.tickbus.examples.arena.game;

import io.tickbus.Bus;
import io.tickbus.BusStats;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.Worker;
import io.tickbus.examples.arena.game.Messages.Elapsed;
import io.tickbus.examples.arena.game.Messages.LevelStarted;
import io.tickbus.examples.arena.game.Messages.SetSpeed;
import io.tickbus.examples.arena.game.Messages.Speed;
import io.tickbus.examples.arena.game.Messages.Status;
import io.tickbus.examples.arena.game.Messages.Tick;
import io.tickbus.record.Snapshot;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * The game: one bus, the subsystems on it, and the frame that drives them.
 *
 * <p>Physics, AI and the main loop post in turns. So the same seed, input and frame times give the same messages in the
 * same order, however the threads are scheduled. Only the score comes when its worker gets to it.
 */
public final class Arena implements Loop, AutoCloseable {
    /** A sixtieth of a second. */
    public static final long FRAME_MICROS = 16_667;

    /** A recorder counts the drain and the advance of {@link #frame} as a frame each. */
    public static final int RECORDED_FRAMES = 2;

    private static final long LONGEST_STEP_MICROS = 1_000_000;
    private static final int SLOW_MOTION = 5;
    private static final int PATIENCE_SECONDS = 60;
    private static final Inbox[] WORKERS_ONLY = {};

    private record Level(Scope scope, Scope gun, Timeline timeline, List<Part> parts) {}

    /** Something with state that a checkpoint needs. */
    private interface Part {
        void keepIn(Memory memory) throws IOException;
    }

    private final Bus bus;
    private final Inbox gameplay;
    private final Worker physics;
    private final Worker ai;
    private final Worker audio;
    private final Worker counting;
    private final Statistics statistics;
    private final Dice random;
    private Level level;
    private int levelNumber;
    private Speed speed = Speed.NORMAL;
    private long elapsedMicros;
    private int frames;
    private long drainNanos;
    private LongConsumer beforeFrame = realMicros -> {};

    public Arena(long seed, Speaker speaker) {
        this(seed, speaker, 0);
    }

    /** Its bus remembers the last {@code traced} messages, for a timeline. */
    public Arena(long seed, Speaker speaker, int traced) {
        // Room for some twenty frames. Profiling gives the figures by topic.
        bus = Bus.builder()
                .capacity(1 << 16)
                .profiling(true)
                .tracing(traced)
                .onError(this::report)
                .build();
        gameplay = bus.openInbox("gameplay");
        physics = bus.startWorker("physics");
        ai = bus.inbox("ai").after(physics).start();
        audio = bus.startWorker("audio");
        counting = bus.startWorker("statistics");
        statistics = new Statistics(bus);
        random = new Dice(seed);
        new Audio(speaker).attach(audio);
        statistics.attach(counting);
        gameplay.subscribe(
                Elapsed.TOPIC, m -> elapsedMicros = Math.max(0, Math.min(LONGEST_STEP_MICROS, m.get(Elapsed.MICROS))));
        gameplay.subscribe(Messages.RESTART, m -> restart());
        gameplay.subscribe(
                SetSpeed.TOPIC, m -> setSpeed(Objects.requireNonNullElse(m.get(SetSpeed.SPEED), Speed.NORMAL)));
        level = startLevel();
        setSpeed(Speed.NORMAL);
    }

    @Override
    public Bus bus() {
        return bus;
    }

    @Override
    public Inbox mainLoop() {
        return gameplay;
    }

    @Override
    public List<Thread> workerThreads() {
        List<String> names = Stream.of(physics, ai, audio, counting)
                .map(worker -> "tickbus-" + worker.name())
                .toList();
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> names.contains(thread.getName()))
                .toList();
    }

    /** Takes in the last step and starts the next, which physics and AI work out while the caller draws. */
    @Override
    public void frame(long realMicros) {
        awaitWorkers();
        beforeFrame.accept(realMicros);
        // As a message, so that a replay can put the recorded time in its place.
        bus.begin(Elapsed.TOPIC).set(Elapsed.MICROS, realMicros).post();
        long start = System.nanoTime();
        gameplay.drain();
        long step = switch (speed) {
            case NORMAL -> elapsedMicros;
            case SLOW -> elapsedMicros / SLOW_MOTION;
            case PAUSED -> 0;
        };
        level.timeline().advance(step, gameplay);
        drainNanos = System.nanoTime() - start;

        if (step > 0) {
            bus.begin(Tick.TOPIC)
                    .set(Tick.SECONDS, step / 1e6f)
                    .set(Tick.NOW, level.timeline().now())
                    .post();
        }
        frames++;
    }

    @Override
    public long drainNanos() {
        return drainNanos;
    }

    /** Has an action run at the top of each frame, while the workers rest. It is given the time since the last. */
    public void beforeEachFrame(LongConsumer action) {
        beforeFrame = action;
    }

    /** Saves the game in a checkpoint, while the workers rest. */
    public void save(DataOutputStream out) throws IOException {
        Snapshot.write(out, bus, level.timeline());
        keepIn(Memory.saving(out));
    }

    /** Turns a new game with the same seed into the one that was saved. */
    public void load(DataInputStream in) throws IOException {
        Topic.declare(Messages.class.getDeclaredClasses());
        Topic.declare(Messages.class);
        Snapshot.read(in, bus, level.timeline());
        awaitWorkers();
        keepIn(Memory.loading(in));
        if (speed == Speed.PAUSED) {
            level.gun().pause();
        }
    }

    private void keepIn(Memory memory) throws IOException {
        frames = memory.keep(frames);
        levelNumber = memory.keep(levelNumber);
        speed = memory.keep(speed);
        elapsedMicros = memory.keep(elapsedMicros);
        random.keepIn(memory);
        statistics.keepIn(memory);
        for (Part part : level.parts()) {
            part.keepIn(memory);
        }
    }

    public int frames() {
        return frames;
    }

    public Statistics statistics() {
        return statistics;
    }

    /** Waits until the workers have finished, with what they posted to each other too. */
    public void awaitWorkers() {
        settleWith(WORKERS_ONLY);
    }

    /** Lets every subsystem finish, without moving game time. */
    public BusStats settle() {
        awaitWorkers(); // first, to keep the turns
        settleWith(gameplay);
        return bus.stats();
    }

    @Override
    public void close() {
        try (bus) {
            awaitWorkers(); // a closed bus would refuse their last follow-ups
        }
    }

    /** Its scopes are from now, so it does not hear what the last level left in the inboxes. */
    private Level startLevel() {
        Scope scope = gameplay.newScopeFromNow();
        Timeline timeline = scope.own(bus.newTimeline());
        Physics bodies = new Physics(bus);
        bodies.attach(scope.own(physics.newScopeFromNow()));
        Ai minds = new Ai(bus);
        minds.attach(scope.own(ai.newScopeFromNow()));
        new Combat(bus, timeline).attach(scope);
        Armour armour = new Armour(timeline);
        armour.attach(scope.newScope("armour"));
        Scope gun = scope.newScope("gun");
        Gun weapon = new Gun(bus, timeline);
        weapon.attach(gun);
        List<Part> parts = new ArrayList<>(List.of(bodies::keepIn, minds::keepIn, armour::keepIn, weapon::keepIn));
        Blow blow = new Blow(bus, gameplay);
        for (int id = World.PLAYER; id <= World.DRONES; id++) {
            Fighter fighter = new Fighter(id, bus, timeline, random, blow);
            fighter.attach(scope);
            parts.add(fighter::keepIn);
        }
        bus.begin(LevelStarted.TOPIC).set(LevelStarted.NUMBER, ++levelNumber).post();
        return new Level(scope, gun, timeline, parts);
    }

    private void restart() {
        level.scope().close(); // its subscriptions on three threads, and its timers
        level = startLevel();
        setSpeed(speed);
    }

    /** All but the gun stands still for want of ticks. Paused, it keeps the news that the trigger was let go. */
    private void setSpeed(Speed newSpeed) {
        speed = newSpeed;
        if (speed == Speed.PAUSED) {
            level.gun().pause();
        } else {
            level.gun().resume();
        }
        bus.begin(Status.TOPIC)
                .set(Status.LEVEL, levelNumber)
                .set(Status.SPEED, speed)
                .retain()
                .post();
    }

    private void report(HandlerException failure) {
        bus.post(Messages.ERROR, failure);
    }

    private void settleWith(Inbox... inboxes) {
        try {
            if (!bus.settle(PATIENCE_SECONDS, TimeUnit.SECONDS, inboxes)) {
                throw new IllegalStateException("still busy after " + PATIENCE_SECONDS + " s: " + bus.stats());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while waiting for the workers", e);
        }
    }
}
