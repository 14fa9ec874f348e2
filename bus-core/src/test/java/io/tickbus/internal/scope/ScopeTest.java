package io.tickbus.internal.scope;

import static io.tickbus.harness.Refusals.assertMisuse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.BusNode;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Timeline;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import java.io.IOException;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class ScopeTest extends BusFixture {
    private AutoCloseable resource(String name) {
        return () -> heard.add(name);
    }

    private static AutoCloseable failingWith(Exception failure) {
        return () -> {
            throw failure;
        };
    }

    @OnInboxAndWorker
    void closingAScopeClosesAllThatItAndItsChildrenHoldAndNothingElse(Kind kind) {
        Recipient game = open(kind);
        Scope level = game.scope().newScope();
        for (Scope scope : List.of(level, level.newScope().newScope())) {
            scope.subscribe(Ping.TOPIC, note("closed"));
            scope.subscribe(Ping.TOPIC, 7, note("closed"));
            scope.subscribeAll(noteAny("closed"));
            scope.subscribeAll(7, noteAny("closed"));
            scope.afterDrain(() -> heard.add("closed"));
        }
        game.scope().subscribe(Ping.TOPIC, note("parent"));
        game.scope().newScope().subscribe(Ping.TOPIC, 7, note("sibling"));

        level.close();
        level.close();
        draft(0).to(7).post();
        game.catchUp();

        assertThat(heard).containsExactly("parent", "sibling");
    }

    @OnInboxAndWorker
    void subscribingThroughAClosedScopeThrows(Kind kind) {
        Scope root = open(kind).scope();
        Scope closed = root.newScope();
        Scope child = root.newScope();
        closed.close();
        assertClosed(closed);

        root.close();

        assertClosed(root);
        assertClosed(child);
    }

    private static void assertClosed(Scope scope) {
        List<ThrowingCallable> uses = List.of(
                () -> scope.subscribe(Ping.TOPIC, m -> {}),
                () -> scope.subscribe(Ping.TOPIC, 7, m -> {}),
                () -> scope.subscribeAll(m -> {}),
                () -> scope.subscribeAll(7, m -> {}),
                () -> scope.afterDrain(() -> {}),
                scope::newScope,
                () -> scope.newScope(1));
        uses.forEach(use -> assertMisuse(use, "closed"));
    }

    @Test
    void scopeStillClosesTheRestAfterSomeOfItsMembersClosedAlone() {
        Inbox inbox = bus.openInbox("game");
        Scope level = inbox.newScope();
        List<Subscription> subscriptions =
                upTo(7).stream().map(n -> level.subscribeAll(m -> heard.add(n))).toList();
        List.of(0, 6, 3, 3, 2).forEach(n -> subscriptions.get(n).close());
        level.subscribeAll(m -> heard.add(7));
        ping(0);
        inbox.drain();

        level.close();
        ping(0);
        inbox.drain();

        assertThat(heard).containsExactly(1, 4, 5, 7);
    }

    @OnInboxAndWorker
    void unloadingALevelEndsItsSubscriptionsTimersAndNodesEvenWhenOneThrows(Kind kind) {
        Recipient game = open(kind);
        Scope level = game.scope().newScope();
        Timeline timeline = level.own(bus.newTimeline());
        draft(0).postEvery(timeline, 1);
        BusNode node = new BusNode(bus) {
            @Override
            protected void onNotify(Message<?> message) {
                heard.add("node");
            }
        };
        level.own(node).attach(game.scope());
        level.subscribe(Ping.TOPIC, note("subscription"));
        RuntimeException failure = new IllegalStateException("stuck");
        level.own(failingWith(failure));

        assertThatThrownBy(level::close).isSameAs(failure);

        ping(0);
        game.catchUp();
        assertThat(heard).isEmpty();
        assertThat(timeline.pending()).isZero();
    }

    @OnInboxAndWorker
    void ownedResourcesCloseOnceInReverseOrder(Kind kind) {
        Scope root = open(kind).scope();
        AutoCloseable first = resource("first");
        assertThat(root.own(first)).isSameAs(first);
        root.newScope().own(resource("the child's"));
        root.own(resource("last"));
        assertThat(heard).isEmpty();

        root.close();
        root.close();

        assertThat(heard).containsExactly("last", "the child's", "first");
    }

    @Test
    void closeThrowsTheFirstFailureWithTheOthersSuppressed() {
        Scope level = bus.openInbox("game").newScope();
        RuntimeException first = new IllegalStateException("first");
        Exception second = new IOException("second");
        level.own(resource("survivor"));
        level.own(failingWith(second));
        level.own(failingWith(first));
        level.own(failingWith(first));

        assertThatThrownBy(level::close).isSameAs(first).hasSuppressedException(second);

        level.close();
        assertThat(heard).containsExactly("survivor");
    }

    @Test
    void checkedFailureOfAResourceComesOutUnchecked() {
        Scope level = bus.openInbox("game").newScope();
        Exception failure = new IOException("disk");
        level.own(failingWith(failure));

        assertThatThrownBy(level::close)
                .isInstanceOf(RuntimeException.class)
                .cause()
                .isSameAs(failure);
    }

    @Test
    void errorFromAResourceDoesNotStopTheOthersFromClosing() {
        Scope level = bus.openInbox("game").newScope();
        Error failure = new LinkageError("unloaded");
        level.own(resource("survivor"));
        level.own(() -> {
            throw failure;
        });

        assertThatThrownBy(level::close).isSameAs(failure);
        assertThat(heard).containsExactly("survivor");
    }

    @OnInboxAndWorker
    void inboxWhoseResourceThrowsIsClosedAllTheSame(Kind kind) {
        Scope root = open(kind).scope();
        RuntimeException failure = new IllegalStateException("stuck");
        root.own(failingWith(failure));

        assertThatThrownBy(root::close).isSameAs(failure);

        assertThat(bus.stats().inboxes()).isEmpty();
    }

    @Test
    void closedScopeClosesWhatItIsGivenAndThrows() {
        Scope level = bus.openInbox("game").newScope();
        level.close();

        assertMisuse(() -> level.own(resource("late")), "closed");

        assertThat(heard).containsExactly("late");
    }

    @Test
    void resourceMayCloseTheScopeThatOwnsIt() {
        Scope level = bus.openInbox("game").newScope();
        level.own(resource("once"));
        level.own(level);

        level.close();

        assertThat(heard).containsExactly("once");
    }
}
