package io.tickbus.internal.scope;

import static io.tickbus.harness.Refusals.assertNullRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.BusFullException;
import io.tickbus.BusNode;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Hook;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnEveryHook;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Watchlist;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is closed is let go of by everything that held it, however long the chain of owners. */
class OwnershipTest extends BusFixture {
    private static final int LONG_CHAIN = 100_000;

    private final Watchlist watchlist = new Watchlist();

    enum Ours {
        SCOPE,
        INBOX,
        WORKER,
        SUBSCRIPTION,
        NODE,
        UNATTACHED_NODE,
        TIMELINE,
        BATCH,
        BUS;

        AutoCloseable make(Bus bus, Scope scope) {
            return switch (this) {
                case SCOPE -> scope.newScope();
                case INBOX -> bus.openInbox("owned");
                case WORKER -> bus.startWorker("owned");
                case SUBSCRIPTION -> scope.subscribe(Ping.TOPIC, m -> {});
                case NODE -> Hook.NODE.subscribe(bus, scope, () -> {});
                case UNATTACHED_NODE -> new BusNode(bus);
                case TIMELINE -> bus.newTimeline();
                case BATCH -> bus.newBatch(2);
                case BUS -> Bus.builder().capacity(2).build();
            };
        }
    }

    @ParameterizedTest
    @EnumSource(Ours.class)
    void closedThingIsLetGoByEveryScopeThatOwnedIt(Ours ours) throws Exception {
        Scope game = watchlist.keep(bus.openInbox("game"));
        Scope audio = watchlist.keep(bus.startWorker("audio"));

        audio.own(game.own(game.own(watchlist.watch("it", ours.make(bus, game)))))
                .close();

        watchlist.assertAllCollected();
    }

    @ParameterizedTest
    @EnumSource(Ours.class)
    void thingClosedByOneOwnerIsLetGoByTheOther(Ours ours) {
        Scope game = watchlist.keep(bus.openInbox("game"));
        Scope level = watchlist.keep(game.newScope());
        game.own(level.own(watchlist.watch("it", ours.make(bus, game))));

        level.close();

        watchlist.assertAllCollected();
    }

    @ParameterizedTest
    @EnumSource(Ours.class)
    void thingThatWasClosedBeforeItWasOwnedIsNotHeld(Ours ours) throws Exception {
        Scope game = watchlist.keep(bus.openInbox("game"));

        game.own(closed(watchlist.watch("it", ours.make(bus, game))));

        watchlist.assertAllCollected();
    }

    private static AutoCloseable closed(AutoCloseable thing) throws Exception {
        thing.close();
        return thing;
    }

    @ParameterizedTest
    @EnumSource(Ours.class)
    void openThingLetsGoOfAnOwnerThatDisownedIt(Ours ours) throws Exception {
        Scope game = bus.openInbox("game");
        try (AutoCloseable thing = ours.make(bus, game)) {
            ownDisownAndClose(watchlist.watch("its owner", game.newScope()), thing);

            watchlist.assertAllCollected();
        }
    }

    private static void ownDisownAndClose(Scope owner, AutoCloseable thing) {
        owner.disown(owner.own(thing));
        owner.close();
    }

    @Test
    void thingThatEndedWithSomethingElseIsLetGoToo() {
        Scope owner = watchlist.keep(bus.openInbox("owner"));
        Bus other = watchlist.keep(bus(8));
        Inbox inbox = watchlist.keep(other.openInbox("game"));
        owner.own(
                watchlist.watch("a scope whose parent closed", inbox.newScope().newScope()));
        owner.own(watchlist.watch("a subscription whose scope closed", inbox.subscribe(Ping.TOPIC, m -> {})));
        owner.own(watchlist.watch("a worker whose bus closed", other.startWorker("audio")));

        inbox.close();
        other.close();

        watchlist.assertAllCollected();
    }

    @OnEveryHook
    void closedHandleThatTheGameKeepsHoldsNoHandler(Kind kind, Hook hook) throws Exception {
        Recipient game = watchlist.keep(open(kind));
        Scope level = watchlist.keep(game.scope().newScope());
        AutoCloseable alone = hook.subscribe(bus, game.scope(), watchlist.watch("closed alone", heard::clear));
        AutoCloseable inLevel = hook.subscribe(bus, level, watchlist.watch("closed with its scope", heard::clear));
        if (hook != Hook.NODE) { // a node is its own handler
            watchlist.keep(List.of(alone, inLevel));
        }
        for (int i = 0; i < Ping.HOT; i++) {
            Hook.post(bus);
        }
        game.deliver();

        alone.close();
        level.close();
        alone = null;
        inLevel = null;

        watchlist.assertAllCollected();
    }

    @OnInboxAndWorker
    void closedScopeThatTheGameKeepsHoldsNeitherItsMembersNorItsSiblings(Kind kind) {
        Scope game = watchlist.keep(open(kind).scope());
        List<Scope> levels = new ArrayList<>(List.of(
                watchlist.watch("the older sibling", game.newScope()),
                watchlist.keep(game.newScope()),
                watchlist.watch("the newer sibling", game.newScope())));
        watchlist.watch("its child", levels.get(1).newScope());
        levels.get(1).own(watchlist.watch("its resource", resource("textures")));

        levels.remove(1).close();
        levels.forEach(Scope::close);
        levels.clear();

        watchlist.assertAllCollected();
    }

    @Test
    void nodeThatClosedAloneIsNotClosedAgainByItsOwner() {
        Inbox game = bus.openInbox("game");
        BusNode barrel = game.own(new BusNode(bus) {
            @Override
            public void close() {
                heard.add("closed");
                super.close();
            }
        });
        barrel.attach(game, 7);

        barrel.close();
        game.close();

        assertThat(heard).containsExactly("closed");
    }

    @Test
    void batchWhoseCloseFailedIsStillOwned() {
        useFixedRing(2);
        Inbox game = openListening("game");
        Scope level = game.newScope();
        Batch batch = level.own(bus.newBatch(2));
        pings(2);
        Ping.draft(batch, 2).post();

        assertThatThrownBy(batch::close).isInstanceOf(BusFullException.class);
        game.drain();
        level.close();
        game.drain();

        assertThat(heard).containsExactly(0, 1, 2);
    }

    @OnInboxAndWorker
    void disownedResourceIsLetGoAndNotClosed(Kind kind) {
        Scope game = open(kind).scope();
        game.own(resource("first"));
        game.disown(game.own(watchlist.watch("it", resource("disowned"))));
        game.own(resource("last"));

        watchlist.assertAllCollected();
        game.close();

        assertThat(heard).containsExactly("last", "first");
    }

    @Test
    void disownGoesByIdentityAndByScope() {
        record Texture(List<Object> log) implements AutoCloseable {
            @Override
            public void close() {
                log.add("closed");
            }
        }
        Inbox game = bus.openInbox("game");
        Scope level = game.newScope();
        Texture texture = level.own(new Texture(heard));

        level.disown(new Texture(heard));
        game.disown(texture);
        level.newScope().disown(texture);
        assertNullRefused(() -> level.disown(null));
        level.close();
        level.disown(texture);

        assertThat(heard).containsExactly("closed");
    }

    @Test
    void disownedScopeStillClosesWithItsParentOnly() {
        Inbox game = bus.openInbox("game");
        Scope owner = game.newScope();
        Scope child = game.newScope();
        child.own(resource("textures"));

        owner.disown(owner.own(child));
        game.disown(child);
        owner.close();
        assertThat(heard).isEmpty();
        game.close();

        assertThat(heard).containsExactly("textures");
    }

    @Test
    @Tag(OwnJvm.TAG)
    void memoryReturnsAfterOwnedThingsHaveGone() throws Exception {
        assertThat(OwnJvm.run(OwnerChurn.class, "-XX:MarkSweepAlwaysCompactCount=1")
                        .lines())
                .hasSize(4)
                .allSatisfy(line -> assertThat(Long.parseLong(line.split(" ", 2)[0]))
                        .as(line)
                        .isLessThan(OwnerChurn.THINGS));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void longChainOfOwnersClosesToItsEnd(int inboxes) {
        List<Inbox> roots = IntStream.range(0, inboxes)
                .mapToObj(i -> bus.openInbox("game " + i))
                .toList();
        Scope first = roots.get(0).newScope();
        Scope last = first;
        for (int i = 0; i < LONG_CHAIN; i++) {
            last = last.own(roots.get(i % inboxes).newScope());
            last.own(resource(i));
            last.subscribe(Ping.TOPIC, note("still subscribed"));
        }

        first.close();
        ping(0);
        roots.forEach(Inbox::drain);

        assertThat(heard).hasSize(LONG_CHAIN).startsWith(LONG_CHAIN - 1).endsWith(0);
    }

    @Test
    void longChainOfChildrenIsDisabledEnabledAndClosedToItsEnd() {
        Inbox game = bus.openInbox("game");
        Scope first = game.newScope();
        Scope last = first;
        for (int i = 0; i < LONG_CHAIN; i++) {
            last = last.newScope();
        }
        last.subscribe(Ping.TOPIC, this::noteNumber);
        last.own(resource("closed"));

        List<Runnable> steps = List.of(() -> first.setEnabled(false), () -> first.setEnabled(true), first::close);
        for (int i = 0; i < steps.size(); i++) {
            steps.get(i).run();
            ping(i);
            game.drain();
        }

        assertThat(heard).containsExactly(1, "closed");
    }

    @Test
    void ownedScopeClosesInItsTurnEvenIfOwnersFormARingOrAResourceThrows() {
        Inbox game = bus.openInbox("game");
        Scope outer = game.newScope();
        outer.own(resource("oldest"));
        Scope inner = outer.own(game.newScope());
        inner.own(resource("inner"));
        inner.own(outer);
        inner.own(inner);
        inner.own(() -> {
            throw new UnsupportedOperationException("stuck");
        });
        outer.own(resource("newest"));

        assertThatThrownBy(outer::close).isInstanceOf(UnsupportedOperationException.class);

        assertThat(heard).containsExactly("newest", "inner", "oldest");
    }

    private AutoCloseable resource(Object label) {
        return () -> heard.add(label);
    }
}
