package io.tickbus.internal.route;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.BusNode;
import io.tickbus.Inbox;
import io.tickbus.InboxBuilder;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Hook;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Pieces of work, each on a bus that also holds a crowd of things which have nothing to do with it. */
public final class Crowds implements BiFunction<String, Integer, Runnable> {
    /** The one whose crowd is all called, to show that growth is seen. */
    static final String CONTROL = "control";

    static final Map<String, Function<Crowds, Runnable>> WORK = new LinkedHashMap<>();

    private static final int REPEATS = 50;

    static {
        WORK.put(
                "a message past its target's other topics",
                c -> c.messagesAfter(i -> c.game.subscribe(Pong.TOPIC, Hook.TARGET, m -> {})));
        WORK.put(
                "a message past its topic's other targets",
                c -> c.messagesAfter(i -> c.game.subscribe(Ping.TOPIC, 100 + i, m -> {})));
        WORK.put(
                "a message past other targets' nodes",
                c -> c.messagesAfter(i -> new BusNode(c.bus).attach(c.game, 100 + i)));
        WORK.put(
                "a message past targets that differ in their high bits",
                c -> c.messagesAfter(i -> c.game.subscribe(Ping.TOPIC, Hook.TARGET + ((i + 1L) << 32), m -> {})));
        WORK.put("a message past other topics", c -> c.messagesAfter(i -> c.game.subscribe(topic(i), m -> {})));
        WORK.put(
                "a message past other priorities",
                c -> c.messagesAfter(i -> c.game.newScope(i).subscribe(Pong.TOPIC, m -> {})));
        WORK.put("a message past a disabled scope", c -> c.messagesPast(scope -> scope.setEnabled(false)));
        WORK.put("a message past a closed scope", c -> c.messagesPast(Scope::close));
        WORK.put("a message past a scope that was disabled first", Crowds::disabledFirst);
        WORK.put("a message that is consumed at once", Crowds::consumed);
        WORK.put("a message to a deep scope", Crowds::deep);
        WORK.put("a message past timers", Crowds::timers);
        WORK.put("a message past idle inboxes", c -> c.messagesAfter(c::openEveryTenth));
        WORK.put("tryPost past idle inboxes, on a grown ring", Crowds::tryPostPastInboxes);
        WORK.put("a drain among inboxes that take turns", Crowds::turns);
        WORK.put("the first drainFor after subscribing", c -> c.firstDrainAfter(scope -> {}));
        WORK.put("the first drainFor after disabling", c -> c.firstDrainAfter(scope -> scope.setEnabled(false)));
        WORK.put("the first drainFor after closing", c -> c.firstDrainAfter(Scope::close));
        WORK.put("subscribing among mixed priorities", Crowds::mixedPriorities);
        WORK.put("an entity's life among others", Crowds::entityAmongOthers);
        WORK.put("closing and disowning the oldest of what is owned", Crowds::disowning);
        WORK.put("asking for subscribers", Crowds::asking);
        WORK.put("a message past paused scopes that do not want it", Crowds::paused);
        WORK.put("a message past inboxes that take only other topics", Crowds::sidings);
        WORK.put("one retained value among others", Crowds::retained);
        WORK.put("closing a link of a chain of owned children", c -> c.chains(scope -> scope.own(scope.newScope())));
        WORK.put("closing a link of a chain of owned siblings", c -> c.chains(scope -> scope.own(c.game.newScope())));
        WORK.put("a logger that comes and goes among topics", c -> c.loggerAmongTopics(false));
        WORK.put("a logger that is switched on and off among topics", c -> c.loggerAmongTopics(true));
        WORK.put("drains beside replaced values of other topics", Crowds::history);
        WORK.put("one scope's pause among others that keep messages", Crowds::pauseAmongOthers);
        WORK.put("a message that many paused scopes do not want, behind a kept one", Crowds::behindAKeptOne);
        WORK.put("spawns that were kept", c -> c::keptSpawns);
        WORK.put("a from-now scope among others", Crowds::fromNow);
        WORK.put("opening an inbox beside one that takes only other topics", Crowds::besideAWideSiding);
        WORK.put(CONTROL, c -> c.messagesAfter(i -> c.game.subscribe(Ping.TOPIC, m -> {})));
    }

    private final List<Inbox> others = new ArrayList<>();
    private Bus bus;
    private Inbox game;
    private int size;
    private int calls;

    /** Sets up a crowd of this size, and returns the work to measure. */
    @Override
    public Runnable apply(String name, Integer crowd) {
        bus = Bus.builder().capacity(256).generateClasses(false).build();
        game = bus.openInbox("game");
        size = crowd;
        game.subscribe(Ping.TOPIC, m -> calls++);
        game.subscribe(Ping.TOPIC, Hook.TARGET, m -> calls++);
        return WORK.get(name).apply(this);
    }

    private static Topic<Void> topic(int number) {
        return Topic.named("test.crowd." + number);
    }

    private void crowd(IntConsumer add) {
        IntStream.range(0, size).forEach(add);
    }

    private static Runnable repeated(IntConsumer work) {
        return () -> IntStream.range(0, REPEATS).forEach(work);
    }

    private void deliverOne() {
        calls = 0;
        Hook.post(bus);
        if (game.drainFor(1, HOURS) != 1 || calls != 2) {
            throw new AssertionError(calls + " calls");
        }
    }

    private Runnable messagesAfter(IntConsumer add) {
        crowd(add);
        return repeated(i -> deliverOne());
    }

    private void subscribeSomehow(Scope scope, int number) {
        List<Hook> hooks = List.of(Hook.values());
        hooks.get(number % hooks.size()).subscribe(bus, scope, () -> {});
    }

    private Runnable messagesPast(Consumer<Scope> silence) {
        Scope level = game.newScope();
        crowd(i -> subscribeSomehow(i % 5 == 0 ? level.newScope() : level, i));
        silence.accept(level);
        return repeated(i -> deliverOne());
    }

    private Runnable disabledFirst() {
        Scope level = game.newScope();
        level.setEnabled(false);
        return messagesAfter(i -> subscribeSomehow(level.newScope(), i));
    }

    private Runnable consumed() {
        game.subscribe(Ping.TOPIC, Message::consume);
        return messagesAfter(i -> game.subscribe(Ping.TOPIC, m -> {}));
    }

    private Runnable deep() {
        Scope[] last = {game};
        crowd(i -> last[0] = last[0].newScope());
        last[0].subscribe(Ping.TOPIC, Hook.TARGET, m -> {});
        return repeated(i -> {
            last[0].newScope().close();
            deliverOne();
        });
    }

    private Runnable timers() {
        Timeline timeline = bus.newTimeline();
        crowd(i -> assertThat(Ping.draft(bus, i).to(i).postAfter(timeline, 1_000 + i))
                .isNotZero());
        return repeated(i -> {
            timeline.advance(1);
            deliverOne();
        });
    }

    private void openEveryTenth(int number) {
        if (number % 10 == 0) {
            others.add(bus.openInbox("idle " + number));
        }
    }

    private Runnable tryPostPastInboxes() {
        Ping.post(bus, 0, 300);
        game.drain();
        crowd(this::openEveryTenth);
        return repeated(i -> calls += Ping.draft(bus, i).tryPost() ? 1 : 0);
    }

    /** The same number of drains, whether each inbox has many turns or one. */
    private Runnable turns() {
        crowd(this::openEveryTenth);
        game.close();
        return () -> {
            for (int drains = 0; drains < 2_000; drains += others.size()) {
                Hook.post(bus);
                others.forEach(Inbox::drain);
            }
        };
    }

    private Runnable firstDrainAfter(Consumer<Scope> change) {
        Scope level = game.newScope();
        crowd(i -> {
            level.newScope().subscribe(Ping.TOPIC, 100 + i, m -> {});
            level.subscribe(Pong.TOPIC, m -> {});
        });
        change.accept(level);
        return this::deliverOne;
    }

    private Runnable mixedPriorities() {
        Random random = new Random(3);
        crowd(i -> game.newScope(random.nextInt(1_000)).subscribe(Pong.TOPIC, m -> {}));
        return repeated(i -> {
            Scope scope = game.newScope(random.nextInt(1_000));
            scope.subscribe(Pong.TOPIC, m -> {});
            deliverOne();
            scope.close();
        });
    }

    private Runnable entityAmongOthers() {
        crowd(i -> game.newScope().subscribe(Ping.TOPIC, 100 + i, m -> {}));
        return repeated(i -> {
            Scope entity = game.newScope();
            entity.subscribe(Ping.TOPIC, -1 - i, m -> {});
            entity.own(bus.newBatch(1));
            entity.setEnabled(false);
            entity.setEnabled(true);
            deliverOne();
            entity.close();
        });
    }

    private Runnable disowning() {
        List<BusNode> nodes = new ArrayList<>();
        List<AutoCloseable> textures = new ArrayList<>();
        crowd(i -> {
            nodes.add(game.own(new BusNode(bus)));
            textures.add(game.own(() -> calls += i));
        });
        return repeated(i -> {
            nodes.get(i).close();
            game.disown(textures.get(i));
        });
    }

    private Runnable paused() {
        return messagesAfter(i -> {
            Scope menu = game.newScope();
            menu.subscribe(Pong.TOPIC, m -> {});
            menu.pause();
        });
    }

    private Runnable sidings() {
        return messagesAfter(i -> {
            if (i % 10 == 0) {
                others.add(bus.inbox("saver " + i).only(Pong.TOPIC).open());
            }
        });
    }

    private Runnable retained() {
        crowd(i -> bus.begin(Pong.TOPIC).to(i).retain().post());
        game.drain();
        return repeated(i -> {
            bus.begin(Pong.TOPIC).to(i).retain().post();
            try (Subscription late = game.subscribeRetained(Pong.TOPIC, i, m -> {})) {
                game.drain();
            }
            bus.forget(Pong.TOPIC, i);
        });
    }

    /** The same number of links, whether in many short chains or in one. */
    private Runnable chains(Function<Scope, Scope> link) {
        List<Scope> firsts = new ArrayList<>();
        for (int links = 0; links < 10_000; links += size) {
            Scope[] last = {game.newScope()};
            firsts.add(last[0]);
            crowd(i -> last[0] = link.apply(last[0]));
            last[0].own(() -> calls++);
        }
        return () -> {
            firsts.forEach(Scope::close);
            assertThat(calls).isEqualTo(firsts.size());
        };
    }

    private Runnable loggerAmongTopics(boolean switched) {
        crowd(i -> game.subscribe(topic(i), m -> {}));
        Scope debug = game.newScope();
        debug.subscribeAll(m -> {});
        debug.setEnabled(false);
        return repeated(i -> {
            if (switched) {
                debug.setEnabled(true);
                deliverOne();
                debug.setEnabled(false);
            } else {
                try (Subscription logger = game.subscribeAll(m -> {})) {
                    deliverOne();
                }
            }
        });
    }

    /** A question makes the bus keep the replaced values for the inbox that lags, while the other drains often. */
    private Runnable history() {
        others.add(bus.openInbox("lagging"));
        for (int round = 0; round < 2; round++) {
            crowd(i -> bus.begin(topic(i)).retain().post());
        }
        game.drain();
        assertThat(bus.retained(topic(0))).hasSize(1);
        return repeated(i -> deliverOne());
    }

    private Runnable pauseAmongOthers() {
        crowd(i -> {
            Scope stunned = game.newScope();
            stunned.subscribe(Pong.TOPIC, i, m -> {});
            stunned.pause();
        });
        Scope orc = game.newScope();
        orc.subscribe(Pong.TOPIC, -1, m -> {});
        crowd(i -> bus.begin(Pong.TOPIC).to(i).post());
        game.drain();
        Runnable stun = () -> {
            orc.pause();
            bus.begin(Pong.TOPIC).to(-1).post();
            game.drain();
            orc.resume();
            game.drain();
        };
        stun.run();
        return repeated(i -> stun.run());
    }

    private Runnable behindAKeptOne() {
        Runnable messages = paused();
        bus.post(Pong.TOPIC);
        game.drain();
        return messages;
    }

    /** The same number of spawns, whether in many short pauses or in one. */
    private void keptSpawns() {
        for (int spawns = 0; spawns < 10_000; spawns += size) {
            try (Scope world = game.newScope()) {
                world.subscribe(Pong.TOPIC, m -> world.subscribe(Ping.TOPIC, m.target(), hit -> calls++));
                world.pause();
                crowd(i -> {
                    bus.begin(Pong.TOPIC).to(100 + i).post();
                    Ping.draft(bus, i).to(100 + i).post();
                });
                game.drain();
                world.resume();
                game.drain();
            }
        }
        assertThat(calls).isEqualTo(2 * 10_000);
    }

    private Runnable fromNow() {
        crowd(i -> game.newScopeFromNow());
        deliverOne();
        return repeated(i -> {
            game.newScopeFromNow().close();
            deliverOne();
        });
    }

    private Runnable besideAWideSiding() {
        InboxBuilder wide = bus.inbox("wide");
        crowd(i -> wide.only(topic(i)));
        others.add(wide.open());
        return repeated(i -> bus.inbox("brief").only(Ping.TOPIC).open().close());
    }

    private Runnable asking() {
        crowd(i -> game.newScope().subscribe(Pong.TOPIC, i, m -> {}));
        return repeated(i -> calls += bus.hasSubscribers(Chat.TOPIC) || game.backlog() > 0 ? 1 : 0);
    }
}
