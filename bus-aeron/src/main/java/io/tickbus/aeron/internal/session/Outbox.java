package io.tickbus.aeron.internal.session;

import static io.tickbus.aeron.internal.session.Home.CORE;

import io.tickbus.Handler;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.internal.spi.Tap;
import io.tickbus.internal.util.Copies;
import io.tickbus.record.internal.rows.RowWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** Hands each message of the bridge's inbox to the peers that receive its topic. */
final class Outbox implements Tap {
    private final Inbox inbox;
    private final Map<Topic<?>, Audience<?>> audiences = new HashMap<>();

    Outbox(Inbox inbox, List<Topic<?>> topics) {
        this.inbox = inbox;
        topics.forEach(this::subscribe);
        CORE.tap(inbox, this);
    }

    private <T> void subscribe(Topic<T> topic) {
        Audience<T> audience = new Audience<>();
        audiences.put(topic, audience);
        inbox.subscribe(topic, audience);
    }

    /** Sends the retained values as of the inbox's position, and so with no gap or repeat before what it takes next. */
    void add(RowsOut peer, List<Topic<?>> topics) {
        Map<Topic<?>, Audience<?>> wanted = new HashMap<>(audiences);
        wanted.keySet().retainAll(new HashSet<>(topics));
        for (Message<?> value : CORE.retainedAt(inbox)) {
            if (wanted.containsKey(value.topic())) {
                peer.write(value, RowWriter.RETAINED);
            }
        }
        wanted.values().forEach(audience -> audience.peers = Copies.with(audience.peers, peer));
    }

    void remove(RowsOut peer) {
        audiences.values().forEach(audience -> audience.peers = Copies.without(audience.peers, peer));
    }

    @Override
    public boolean seesOnlyForgets() {
        return true;
    }

    /** No handler sees a forget. */
    @Override
    public void taken(Message<?> message, int marksAhead) {
        Audience<?> audience = CORE.isForget(message) ? audiences.get(message.topic()) : null;
        if (audience != null) {
            audience.write(message, RowWriter.FORGET);
        }
    }

    private static final class Audience<T> implements Handler<T> {
        RowsOut[] peers = {};

        @Override
        public void onMessage(Message<T> message) {
            write(message, CORE.isRetained(message) ? RowWriter.RETAINED : RowWriter.PLAIN);
        }

        void write(Message<?> message, int mark) {
            for (RowsOut peer : peers) {
                peer.write(message, mark);
            }
        }
    }
}
