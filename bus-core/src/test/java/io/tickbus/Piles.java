package io.tickbus;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.tickbus.harness.Ping;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;

/** Lets each thing that can pile up do so, and works it off. Each returns how many messages were handled. */
public final class Piles implements ToIntBiFunction<String, Integer> {
    /** Work that is quadratic, to show that this is seen. */
    static final String CONTROL = "control";

    static final Map<String, Consumer<Piles>> WORK = Map.of(
            "retained keys",
            Piles::retainedKeys,
            "retained subscriptions of a new level, behind replaced values",
            Piles::newLevel,
            "paused messages",
            Piles::pausedMessages,
            "paused entities",
            Piles::pausedEntities,
            "an only backlog",
            Piles::onlyBacklog,
            "a backlog behind an upstream with only",
            Piles::stageBacklog,
            "futures",
            Piles::futures,
            "restarts in one frame",
            Piles::restarts,
            "timers that are listed and fire in step",
            Piles::timers,
            CONTROL,
            Piles::everyoneHearsEveryone);

    private Bus bus;
    private Inbox game;
    private int size;
    private int calls;

    @Override
    public int applyAsInt(String name, Integer pile) {
        bus = Bus.builder().capacity(16).generateClasses(false).build();
        game = bus.openInbox("game");
        size = pile;
        calls = 0;
        WORK.get(name).accept(this);
        bus.close();
        return calls;
    }

    private void each(IntConsumer work) {
        IntStream.range(0, size).forEach(work);
    }

    private void count(Message<Ping> unused) {
        calls++;
    }

    private void retainAll() {
        each(i -> Ping.draft(bus, i).to(i).retain().post());
    }

    private void retainedKeys() {
        retainAll();
        game.drain();
        game.subscribeRetained(Ping.TOPIC, this::count);
        each(i -> bus.forget(Ping.TOPIC, i));
        game.drain();
    }

    private void newLevel() {
        retainAll();
        retainAll();
        Scope level = game.newScopeFromNow();
        each(i -> level.newScope().subscribeRetained(Ping.TOPIC, i, this::count));
        each(i -> game.drainFor(0, SECONDS));
        game.drain();
    }

    private void pausedMessages() {
        game.subscribe(Ping.TOPIC, this::count);
        game.pause();
        Ping.post(bus, 0, size);
        game.drain();
        game.resume();
        each(i -> game.drain(1));
    }

    private void pausedEntities() {
        each(i -> game.newScope().subscribe(Ping.TOPIC, i, this::count));
        game.pause();
        each(i -> Ping.draft(bus, i).to(i * 7_919L % size).post());
        game.drain();
        game.resume();
        game.drain();
    }

    private void onlyBacklog() {
        game.close();
        Inbox menu = bus.inbox("menu").only(Ping.TOPIC).open();
        menu.subscribe(Ping.TOPIC, this::count);
        Ping.post(bus, 0, size);
        while (menu.backlog() > 0) {
            menu.drain(1);
        }
    }

    private void stageBacklog() {
        Inbox saver = bus.inbox("saver").only(Ping.TOPIC).open();
        Inbox render = bus.inbox("render").after(saver).open();
        render.subscribe(Ping.TOPIC, this::count);
        Ping.post(bus, 0, size);
        each(i -> {
            saver.drain(1);
            render.drain();
        });
    }

    private void futures() {
        List<CompletableFuture<Void>> replies = new ArrayList<>();
        each(i -> replies.add(game.next(Ping.TOPIC).thenAccept(this::count)));
        Ping.post(bus, 0, size);
        game.drain();
    }

    private void restarts() {
        each(i -> {
            game.newScopeFromNow().subscribe(Ping.TOPIC, i, this::count);
            Ping.draft(bus, i).to(i).post();
        });
        game.drain();
    }

    private void timers() {
        Timeline time = bus.newTimeline();
        game.subscribe(Ping.TOPIC, this::count);
        each(i -> Ping.draft(bus, i).postAfter(time, i * 7_919L % size));
        time.advance(time.timers().size(), game);
    }

    private void everyoneHearsEveryone() {
        IntStream.range(0, size / 100).forEach(i -> game.subscribe(Ping.TOPIC, this::count));
        Ping.post(bus, 0, size);
        game.drain();
    }
}
