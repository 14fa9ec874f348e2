package io.tickbus.examples.arena.game;

import io.tickbus.Bus;
import io.tickbus.BusStats;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.Worker;
import io.tickbus.examples.arena.game.Messages.LevelStarted;
import io.tickbus.examples.arena.game.Messages.SetSpeed;
import io.tickbus.examples.arena.game.Messages.Speed;
import io.tickbus.examples.arena.game.Messages.Tick;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * The game: one bus, the subsystems on it, and the frame that drives them. Call it from the main loop's thread only.
 * The same seed, input and frame times give the same game, however the threads are scheduled.
 */
public final class Arena implements AutoCloseable {
    /** A sixtieth of a second. */
    public static final long FRAME_MICROS = 16_667;

    private static final int SLOW_MOTION = 5;
    private static final int PATIENCE_SECONDS = 60;

    private record Level(Scope scope, Timeline timeline) {}

    // Room for some twenty frames. Profiling gives the figures by topic.
    private final Bus bus = Bus.builder()
            .capacity(1 << 16)
            .profiling(true)
            .onError(this::report)
            .build();
    private final Inbox gameplay = bus.openInbox("gameplay");
    private final Worker physics = bus.startWorker("physics");
    private final Worker ai = bus.startWorker("ai");
    private final Worker audio = bus.startWorker("audio");
    private final Worker counting = bus.startWorker("statistics");
    private final Statistics statistics = new Statistics(bus);
    private final SplittableRandom random;
    private Level level;
    private int levelNumber;
    private Speed speed = Speed.NORMAL;
    private boolean restartAsked;
    private long drainNanos;

    public Arena(long seed, Speaker speaker) {
        random = new SplittableRandom(seed);
        new Audio(speaker).attach(audio);
        statistics.attach(counting);
        gameplay.subscribe(Messages.RESTART, m -> restartAsked = true);
        gameplay.subscribe(
                SetSpeed.TOPIC, m -> speed = Objects.requireNonNullElse(m.get(SetSpeed.SPEED), Speed.NORMAL));
        level = startLevel();
    }

    public Bus bus() {
        return bus;
    }

    /** For a front end's subscriptions, whose handlers then run inside {@link #frame}. */
    public Scope mainLoop() {
        return gameplay;
    }

    public Statistics statistics() {
        return statistics;
    }

    /** How long the last frame's drain took. */
    public long drainNanos() {
        return drainNanos;
    }

    public List<Thread> workerThreads() {
        List<String> names = Stream.of(physics, ai, audio, counting)
                .map(worker -> "tickbus-" + worker.name())
                .toList();
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> names.contains(thread.getName()))
                .toList();
    }

    /** Takes in the last step and starts the next, which physics and AI work out while the caller draws. */
    public void frame(long realMicros) {
        await(physics);
        await(ai);
        long start = System.nanoTime();
        gameplay.drain();
        drainNanos = System.nanoTime() - start;

        if (restartAsked) {
            restart();
        }
        long step = switch (speed) {
            case NORMAL -> realMicros;
            case SLOW -> realMicros / SLOW_MOTION;
            case PAUSED -> 0;
        };
        level.timeline().advance(step);
        if (step > 0) {
            bus.begin(Tick.TOPIC)
                    .set(Tick.SECONDS, step / 1e6f)
                    .set(Tick.NOW, level.timeline().now())
                    .post();
        }
    }

    /** Waits for audio and statistics too. A loop that no display paces would otherwise outrun them. */
    public void awaitWorkers() {
        await(physics);
        await(ai);
        await(audio);
        await(counting);
    }

    /** Lets every subsystem finish, follow-ups included, without moving game time. */
    public BusStats settle() {
        do {
            awaitWorkers();
        } while (gameplay.drain() > 0);
        return bus.stats();
    }

    @Override
    public void close() {
        try (bus) {
            level.scope().close();
            awaitWorkers(); // a closed bus would refuse their last follow-ups
        }
    }

    private Level startLevel() {
        Scope scope = gameplay.newScope();
        Timeline timeline = scope.own(bus.newTimeline());
        new Physics(bus).attach(scope.own(physics.newScope()));
        new Ai(bus).attach(scope.own(ai.newScope()));
        new Combat(bus, timeline).attach(scope);
        new Gun(bus, timeline).attach(scope);
        for (int id = World.PLAYER; id <= World.DRONES; id++) {
            new Fighter(id, bus, timeline, random).attach(scope);
        }
        bus.begin(LevelStarted.TOPIC).set(LevelStarted.NUMBER, ++levelNumber).post();
        return new Level(scope, timeline);
    }

    private void restart() {
        level.scope().close(); // its subscriptions on three threads, and its timers
        settle(); // or the new level's subscriptions would get what the old one left in the inboxes
        restartAsked = false;
        level = startLevel();
    }

    private void report(HandlerException failure) {
        bus.post(Messages.ERROR, failure);
    }

    private static void await(Worker worker) {
        try {
            if (!worker.flush(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                throw new IllegalStateException(worker.name() + " is still busy after " + PATIENCE_SECONDS + " s");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while waiting for " + worker.name(), e);
        }
    }
}
