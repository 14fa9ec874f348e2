package io.tickbus;

import static io.tickbus.harness.Waits.PATIENCE_SECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.Heap;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Plays game time with churn in every feature and a steady population, and reports the slope of the heap and the worst
 * frame. The arguments are the minutes of game time, at 60 frames a second, and the number of entities.
 *
 * <p>The profile {@code long-play} plays an hour with 100,000 entities, after a quarter of an hour to warm up;
 * {@code -Dplay.minutes} and {@code -Dplay.entities} change that. Each entity has three subscriptions, and 20 are
 * replaced in every frame. The game uses timers, retained values, pauses, from-now scopes, {@code next},
 * {@code dispatch}, {@code only}, {@code after} and a worker all the while, and one scope stays paused throughout.
 */
public final class LongPlay {
    private static final int FRAMES_A_MINUTE = 3_600;
    private static final int SAMPLES = 12;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private static final Topic<Void> SPAWN = Topic.named("play.spawn");
    private static final Topic<Void> HIT = Topic.named("play.hit");
    private static final Topic<Void> HEALTH = Topic.named("play.health");
    private static final Topic<Void> ASK = Topic.named("play.ask");
    private static final Topic<Void> REPLY = Topic.named("play.reply");
    private static final Topic<Void> RARE = Topic.named("play.rare");

    /** What a run found: bytes a minute by least squares, and nanoseconds of the game thread's CPU time. */
    record Result(double heapSlope, long heap, long worstDrain, long worstFrame, long calls) {}

    private final Bus bus = Bus.create();
    private final Inbox game = bus.openInbox("game");
    private final Inbox saver = bus.inbox("saver").only(HEALTH).open();
    private final Inbox render = bus.inbox("render").after(game).open();
    private final Worker ai = bus.inbox("ai").only(ASK).start();
    private final Timeline time = bus.newTimeline();
    private final Batch batch = bus.newBatch(64);
    private final Random random = new Random(7);
    private final Scope world = game.newScope("world");
    private final Scope menu = game.newScope("menu", 10);
    private final Scope[] entities;
    private final long[] ids;
    private final Scope[] rounds = new Scope[8];
    private long nextId;
    private long calls;

    private LongPlay(int population) {
        entities = new Scope[population];
        ids = new long[population];
        Arrays.setAll(ids, place -> place);
        nextId = population;
        IntStream.range(0, population).forEach(this::spawn);
        Arrays.setAll(rounds, i -> game.newScopeFromNow());
        world.subscribe(SPAWN, m -> spawn((int) m.target()));
        menu.subscribeAll(m -> calls++);
        menu.setEnabled(false);
        saver.subscribe(HEALTH, m -> calls++);
        saver.subscribeForgets(HEALTH, m -> calls++);
        render.subscribe(HIT, m -> calls++);
        render.afterDrain(() -> calls++);
        ai.subscribe(ASK, m -> bus.begin(REPLY).to(m.target()).post());

        Scope forgotten = game.newScope("paused for good");
        forgotten.subscribe(RARE, m -> calls++);
        forgotten.pause();
        bus.post(RARE);
    }

    public static void main(String[] args) throws InterruptedException {
        int minutes = Integer.parseInt(args[0]);
        Result result = play(minutes * FRAMES_A_MINUTE, Integer.parseInt(args[1]));
        System.out.printf(
                Locale.ROOT,
                "%d minutes, %,d calls, on Java %s%nheap %,d KB, slope %.1f KB a minute%n"
                        + "worst drain %.2f ms, worst frame with its subscribing and closing %.2f ms, of CPU time%n",
                minutes,
                result.calls(),
                Runtime.version(),
                result.heap() / 1024,
                result.heapSlope() / 1024,
                result.worstDrain() / 1e6,
                result.worstFrame() / 1e6);
    }

    /** Plays a quarter as many frames first, which count for nothing, so that the peaks are reached and the JIT is done. */
    static Result play(int frames, int population) throws InterruptedException {
        LongPlay play = new LongPlay(population);
        int warmUp = frames / 4;
        long[] heap = new long[SAMPLES];
        long worstDrain = 0;
        long worstFrame = 0;
        for (int frame = 0; frame < warmUp + frames; frame++) {
            long start = THREADS.getCurrentThreadCpuTime();
            play.update(frame);
            long updated = THREADS.getCurrentThreadCpuTime();
            play.drain(frame);
            long end = THREADS.getCurrentThreadCpuTime();
            int counted = frame - warmUp + 1;
            if (counted > 0) {
                worstDrain = Math.max(worstDrain, end - updated);
                worstFrame = Math.max(worstFrame, end - start);
            }
            if (counted > 0 && counted % (frames / SAMPLES) == 0) {
                heap[counted / (frames / SAMPLES) - 1] = Heap.inUse();
            }
        }
        assertThat(play.bus.settle(PATIENCE_SECONDS, SECONDS, play.game, play.saver, play.render))
                .isTrue();
        play.bus.close();
        double perMinute = slopeOf(heap) * SAMPLES * FRAMES_A_MINUTE / frames;
        return new Result(perMinute, heap[SAMPLES - 1], worstDrain, worstFrame, play.calls);
    }

    private static double slopeOf(long[] samples) {
        double middle = (samples.length - 1) / 2.0;
        double products = 0;
        double squares = 0;
        for (int i = 0; i < samples.length; i++) {
            products += (i - middle) * (samples[i] - samples[0]);
            squares += (i - middle) * (i - middle);
        }
        return products / squares;
    }

    private void spawn(int place) {
        if (entities[place] != null) {
            return; // it was replaced again while its spawn was kept
        }
        long id = ids[place];
        Scope entity = world.newScope(place % 3);
        entity.subscribe(HIT, id, m -> calls++);
        entity.subscribe(REPLY, id, m -> calls++);
        entity.subscribeRetained(HEALTH, id, m -> calls++);
        if (place % 16 == 0) {
            entity.own(new BusNode(bus));
        }
        entities[place] = entity;
        bus.begin(HEALTH).to(id).retain().post();
    }

    private void replace(int place) {
        if (entities[place] != null) {
            entities[place].close();
            entities[place] = null;
        }
        bus.forget(HEALTH, ids[place]);
        time.cancelTarget(ids[place]);
        ids[place] = nextId++;
        bus.begin(SPAWN).to(place).post();
    }

    private int anyone() {
        return random.nextInt(ids.length);
    }

    private void update(int frame) {
        for (int i = 0; i < Math.max(1, ids.length / 5_000); i++) {
            replace(anyone());
        }
        for (int i = 0; i < 60; i++) {
            batch.begin(HIT).to(ids[anyone()]).post();
        }
        batch.flush();
        for (int i = 0; i < 5; i++) {
            bus.begin(HEALTH).to(ids[anyone()]).retain().post();
            calls += bus.begin(HIT).to(ids[anyone()]).postAfter(time, random.nextInt(600)) == 0 ? 0 : 1;
        }
        calls += bus.begin(HIT).to(ids[anyone()]).dispatch(game) ? 0 : 1;

        Scope round = game.newScopeFromNow();
        rounds[frame % rounds.length].close();
        rounds[frame % rounds.length] = round;
        CompletableFuture<?> unused = round.next(REPLY, -frame).thenRun(() -> calls++);
        bus.begin(ASK).to(frame % 2 == 0 ? -frame : ids[anyone()]).post();

        // A hundredth of the entities are stunned in turn, each for half a second.
        int stunned = Math.max(60, ids.length / 100);
        ifThere(frame % stunned, Scope::pause);
        ifThere(Math.floorMod(frame - 30, stunned), Scope::resume);
        menu.setEnabled(frame % 600 < 20);
    }

    private void ifThere(int place, Consumer<Scope> action) {
        if (entities[place] != null) {
            action.accept(entities[place]);
        }
    }

    private void drain(int frame) {
        time.advance(1, game);
        render.drain();
        if (frame % 60 == 0) {
            saver.drain();
        }
    }
}
