package io.tickbus;

import static io.tickbus.harness.Refusals.assertMisuse;
import static io.tickbus.harness.Refusals.assertNullRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import org.junit.jupiter.api.Test;

class BusNodeTest extends BusFixture {
    private final class Listener extends BusNode {
        Listener(Publisher publisher) {
            super(publisher);
        }

        @Override
        public void update() {
            send(Pong.TOPIC);
            begin(Ping.TOPIC).to(7).post();
        }

        @Override
        protected void onNotify(Message<?> message) {
            heard.add(message.topic().name() + (message.hasTarget() ? " to " + message.target() : ""));
        }
    }

    @OnInboxAndWorker
    void attachedNodeHearsEveryMessageItsOwnIncluded(Kind kind) {
        Recipient game = open(kind);
        Listener node = new Listener(bus);
        node.attach(game.scope());

        node.update();
        game.catchUp();

        assertThat(heard).containsExactly("fixture.pong", "fixture.ping to 7");
    }

    @OnInboxAndWorker
    void nodeAttachedToATargetHearsOnlyThatTargetAndItsSendSetsNone(Kind kind) {
        Recipient game = open(kind);
        Listener node = new Listener(bus);
        node.attach(game.scope(), 7);

        node.update();
        draft(0).to(8).post();
        game.catchUp();

        assertThat(heard).containsExactly("fixture.ping to 7");
    }

    @Test
    void plainNodeIgnoresMessagesAndItsUpdateDoesNothing() {
        Inbox inbox = bus.openInbox("game");
        BusNode node = new BusNode(bus) {};
        node.attach(inbox);

        node.update();
        ping(0);

        assertThat(inbox.drain()).isOne();
    }

    @Test
    void unattachedNodeCanSendAndThroughABatchToo() {
        Inbox inbox = bus.openInbox("game");
        Batch batch = bus.newBatch(4);

        new Listener(batch).update();

        assertThat(inbox.drain()).isZero();
        batch.flush();
        assertThat(inbox.drain()).isEqualTo(2);
        assertThat(heard).isEmpty();
    }

    @Test
    void secondAttachThrowsAndTheFirstStands() {
        Inbox inbox = bus.openInbox("game");
        Listener node = new Listener(bus);
        node.attach(inbox);

        assertMisuse(() -> node.attach(inbox), "already attached");
        assertMisuse(() -> node.attach(inbox, 7), "attach");

        draft(0).to(7).post();
        inbox.drain();
        assertThat(heard).hasSize(1);
    }

    @Test
    void attachThatFailsLeavesTheNodeFreeToAttach() {
        Inbox inbox = bus.openInbox("game");
        Scope closed = inbox.newScope();
        closed.close();
        Listener node = new Listener(bus);
        assertMisuse(() -> node.attach(closed), "closed");
        assertNullRefused(() -> node.attach(null));

        node.attach(inbox);
        ping(0);
        inbox.drain();

        assertThat(heard).hasSize(1);
    }

    @Test
    void closingTheNodeOrItsScopeDetachesIt() {
        Inbox inbox = openListening("game");
        Scope level = inbox.newScope();
        Listener node = new Listener(bus);
        node.attach(inbox);
        new Listener(bus).attach(level);

        node.close();
        node.close();
        level.close();
        new Listener(bus).close();
        ping(0);
        inbox.drain();

        assertThat(heard).containsExactly(0);
    }

    @Test
    void closedNodeCannotBeAttached() {
        Listener node = new Listener(bus);
        node.close();

        assertMisuse(() -> node.attach(bus.openInbox("game")), "Listener", "closed");
    }
}
