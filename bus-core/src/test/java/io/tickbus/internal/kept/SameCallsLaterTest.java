package io.tickbus.internal.kept;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Draft;
import io.tickbus.Inbox;
import io.tickbus.InboxBuilder;
import io.tickbus.IntField;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * The user's rule, with no model in between: one seeded game is played twice, and only once is its world ever paused.
 * The world's handlers subscribe, close, enable, disable and consume as they go, and must get the same calls both times.
 */
class SameCallsLaterTest {
    private static final int TARGETS = 3;
    private static final List<Topic<Void>> TOPICS = IntStream.range(0, 3)
            .mapToObj(i -> Topic.<Void>named("test.later." + i))
            .toList();
    private static final List<IntField<Void>> NUMBERS =
            TOPICS.stream().map(topic -> topic.intField("n")).toList();

    @Property(seed = "1", tries = 1500)
    void pausedWorldGetsTheSameCallsAsOneThatNeverWas(@ForAll long seed, @ForAll boolean selective) {
        List<String> expected = new Game(seed, selective, false).play();

        assertThat(new Game(seed, selective, true).play()).containsExactlyElementsOf(expected);
    }

    private static final class Game {
        private final List<String> calls = new ArrayList<>();
        private final List<Scope> scopes = new ArrayList<>();
        private final List<Subscription> subscriptions = new ArrayList<>();
        private final Random script;
        private final Random reactions;
        private final Random interruptions;
        private final boolean pauses;
        private final Bus bus = Bus.builder().capacity(16).build();
        private final Inbox inbox;
        private final Scope world;
        private int reactionsLeft = 60;

        Game(long seed, boolean selective, boolean pauses) {
            this.pauses = pauses;
            script = new Random(seed);
            reactions = new Random(script.nextLong());
            interruptions = new Random(script.nextLong());
            InboxBuilder settings = bus.inbox("game");
            inbox = (selective ? settings.only(TOPICS.toArray(Topic<?>[]::new)) : settings).open();
            world = inbox.newScope("world");
            scopes.add(world);
        }

        List<String> play() {
            inbox.newScope(Integer.MAX_VALUE).subscribe(TOPICS.get(0), 0, m -> {});
            for (int i = 0; i < 6; i++) {
                change();
                subscribe(world);
            }
            for (int number = 0; number < 60; ) {
                for (int posts = script.nextInt(4); posts > 0; posts--) {
                    post(number++);
                }
                drainWithInterruptions();
            }
            do {
                world.resume();
            } while (inbox.drain() > 0);
            bus.close();
            return calls;
        }

        private void drainWithInterruptions() {
            int choice = pauses ? interruptions.nextInt(12) : -1;
            if (choice == 0) {
                world.resume();
            } else if (choice == 1) {
                world.resume();
                inbox.drain(interruptions.nextInt(4));
                world.pause();
            } else if (choice > 8) {
                world.pause();
            }
            inbox.drain();
        }

        private void post(int number) {
            int topic = script.nextInt(TOPICS.size());
            int target = script.nextInt(TARGETS + 1);
            int kind = script.nextInt(10);
            if (kind > 0) {
                Draft<Void> draft = bus.begin(TOPICS.get(topic)).set(NUMBERS.get(topic), number);
                draft = target < TARGETS ? draft.to(target) : draft;
                (kind < 4 ? draft.retain() : draft).post();
            } else if (target < TARGETS) {
                bus.forget(TOPICS.get(topic), target);
            } else {
                bus.forget(TOPICS.get(topic));
            }
        }

        private void hear(int handler, Message<?> message) {
            calls.add(handler + " got " + message);
            if (reactionsLeft > 0 && reactions.nextInt(3) == 0) {
                reactionsLeft--;
                change();
            }
            if (reactions.nextInt(8) == 0) {
                message.consume();
            }
            if (pauses && interruptions.nextInt(25) == 0) {
                world.pause();
            }
        }

        private void change() {
            Scope scope = scopes.get(reactions.nextInt(scopes.size()));
            try {
                switch (reactions.nextInt(10)) {
                    case 0, 1 -> scopes.add(scope.newScope(reactions.nextInt(3) - 1));
                    case 2 -> scope.setEnabled(scope == world);
                    case 3, 4 -> scope.setEnabled(true);
                    case 5 -> closeSomething(scope);
                    default -> subscribe(scope);
                }
            } catch (IllegalStateException closed) {
                calls.add("closed");
            }
        }

        private void closeSomething(Scope scope) {
            if (scope != world && reactions.nextBoolean()) {
                scope.close();
            } else if (!subscriptions.isEmpty()) {
                subscriptions.get(reactions.nextInt(subscriptions.size())).close();
            }
        }

        private void subscribe(Scope scope) {
            int id = subscriptions.size();
            Topic<Void> topic = TOPICS.get(reactions.nextInt(TOPICS.size()));
            int target = reactions.nextInt(TARGETS);
            subscriptions.add(
                    switch (reactions.nextInt(10)) {
                        case 0 -> scope.subscribe(topic, m -> hear(id, m));
                        case 1 -> scope.subscribeRetained(topic, m -> hear(id, m));
                        case 2 -> scope.subscribeRetained(topic, target, m -> hear(id, m));
                        case 3 -> scope.subscribeAll(target, m -> hear(id, m));
                        case 4 -> scope.subscribeAll(m -> hear(id, m));
                        case 5 -> scope.subscribeUnheard(m -> hear(id, m));
                        case 6 -> scope.subscribeForgets(topic, m -> hear(id, m));
                        default -> scope.subscribe(topic, target, m -> hear(id, m));
                    });
        }
    }
}
