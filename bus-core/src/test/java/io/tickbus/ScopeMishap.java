package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Calls that change who hears what. */
final class ScopeMishap extends Mishap {
    static Map<String, Supplier<Mishap>> all() {
        Map<String, Consumer<ScopeMishap>> kinds = new LinkedHashMap<>();
        kinds.put("drain with a new subscription", ScopeMishap::drainWithANewSubscription);
        kinds.put("subscribe", m -> m.subscribe(scope -> scope.subscribe(Pong.TOPIC, m.pongs)));
        kinds.put("subscribe to a target", m -> m.subscribe(scope -> scope.subscribe(Pong.TOPIC, 7, m.pongs)));
        kinds.put("subscribe to all", m -> m.subscribe(scope -> scope.subscribeAll(7, m.anything)));
        kinds.put("close a subscription", ScopeMishap::closeASubscription);
        kinds.put("close a scope", m -> m.close(m.inbox.newScope()));
        kinds.put("close an inbox", m -> m.close(m.bus.openInbox("closing")));
        kinds.put("disable", m -> m.setEnabled(false));
        kinds.put("enable", m -> m.setEnabled(true));
        kinds.put("own", ScopeMishap::own);
        kinds.put("open an inbox", ScopeMishap::openAnInbox);
        kinds.put("pause", ScopeMishap::pause);
        kinds.put("resume", ScopeMishap::resume);
        return makers(ScopeMishap::new, kinds);
    }

    private void drainWithANewSubscription() {
        Subscription pending = inbox.subscribe(Pong.TOPIC, pongs);
        inbox.subscribe(Pong.TOPIC, 7, pongs);
        Ping.post(bus, 0, 1);
        call = inbox::drain;
        check = () -> {
            pending.close();
            inbox.subscribe(Pong.TOPIC, pongs);
            assertThat(callsForOnePong()).isEqualTo(2);
        };
    }

    private void subscribe(Consumer<Scope> subscribe) {
        fillWithSubscriptions(inbox);
        Scope level = inbox.newScope(1);
        call = () -> subscribe.accept(level);
        check = () -> {
            int before = callsForOnePong();
            assertThat(before - 2 * MEMBERS).as("calls of it").isEqualTo(returned ? 1 : 0);
            call.run();
            assertThat(callsForOnePong()).isEqualTo(before + 1);
            level.close();
            assertThat(callsForOnePong()).isEqualTo(2 * MEMBERS);
        };
    }

    private void closeASubscription() {
        fillWithSubscriptions(inbox);
        call = inbox.subscribe(Pong.TOPIC, 7, pongs)::close;
        check = () -> {
            repeatIfCutShort();
            assertThat(callsForOnePong()).isEqualTo(2 * MEMBERS);
        };
    }

    private void close(Scope level) {
        int[] closes = new int[MEMBERS];
        fillWithSubscriptions(level);
        for (int i = 0; i < MEMBERS; i++) {
            int resource = i;
            (i % 2 == 0 ? level.newScope() : level.own(inbox.newScope())).own(() -> closes[resource]++);
        }
        inbox.subscribe(Pong.TOPIC, 7, pongs);
        call = level::close;
        check = () -> {
            repeatIfCutShort();
            assertThat(callsForOnePong()).isOne();
            assertThat(bus.stats().inboxes()).hasSize(1);
            // With no stack left the call of a resource can itself overflow, which is that resource's failure.
            assertThat(IntStream.of(closes)).as("closes").allMatch(count -> count == 1 || (onStack && count == 0));
        };
    }

    private void setEnabled(boolean enabled) {
        Scope level = inbox.newScope();
        fillWithSubscriptions(level);
        level.setEnabled(!enabled);
        call = () -> level.setEnabled(enabled);
        check = () -> {
            repeatIfCutShort();
            assertThat(callsForOnePong()).isEqualTo(enabled ? 2 * MEMBERS : 0);
            level.setEnabled(!enabled);
            assertThat(callsForOnePong()).isEqualTo(enabled ? 0 : 2 * MEMBERS);
        };
    }

    private void own() {
        Scope level = inbox.newScope();
        Subscription owned = inbox.subscribe(Pong.TOPIC, pongs);
        call = () -> level.own(owned);
        check = () -> {
            repeatIfCutShort();
            level.close();
            assertThat(callsForOnePong()).isZero();
        };
    }

    /** One that the caller never got could not be drained or closed, and would fill the bus. */
    private void openAnInbox() {
        Inbox[] opened = new Inbox[1];
        call = () -> opened[0] = bus.openInbox("late");
        check = () -> {
            repeatIfCutShort();
            opened[0].close();
        };
    }

    private void pause() {
        Scope level = inbox.newScope();
        fillWithSubscriptions(level);
        call = level::pause;
        check = () -> {
            repeatIfCutShort();
            assertThat(callsForOnePong()).isZero();
            level.resume();
            inbox.drain();
            assertThat(calls).isEqualTo(2 * MEMBERS);
        };
    }

    private void resume() {
        Scope level = inbox.newScope();
        fillWithSubscriptions(level);
        level.pause();
        assertThat(callsForOnePong()).isZero();
        call = level::resume;
        check = () -> {
            repeatIfCutShort();
            inbox.drain();
            assertThat(calls).isEqualTo(2 * MEMBERS);
            assertThat(callsForOnePong()).isEqualTo(2 * MEMBERS);
        };
    }

    private void fillWithSubscriptions(Scope scope) {
        for (int i = 0; i < MEMBERS; i++) {
            Scope child = scope.newScope(i % 3);
            child.subscribe(Pong.TOPIC, pongs);
            child.subscribe(Pong.TOPIC, 7, pongs);
            child.subscribe(Pong.TOPIC, 100 + i, pongs);
        }
    }
}
