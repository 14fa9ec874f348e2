package io.tickbus.aeron.internal.session;

import static io.tickbus.aeron.internal.session.Home.CORE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.aeron.PeerEvent;
import io.tickbus.aeron.internal.transport.Outgoing;
import io.tickbus.internal.spi.Tap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Drains the bridge's inbox, and hands each message to the {@link Audience} of its topic. */
final class Outbox implements Tap {
    private static final int MESSAGES_A_TURN = 2048;
    /** Objects may be large and slow to encode. So they are taken in steps, until a turn has lasted this long. */
    private static final long LONG_TURN = MILLISECONDS.toNanos(2);

    /** A step of the largest objects fills at most a quarter of a peer's queue. */
    private static final int MESSAGES_A_STEP = Math.max(1, Outgoing.MAX_QUEUED / 4 / Frame.MAX_OBJECT);

    private final Home home;
    private final Map<Topic<?>, Audience<?>> audiences = new HashMap<>();
    private final List<Recipient> recipients = new ArrayList<>();
    private final boolean carriesObjects;
    private boolean sawObjects;
    private long taken;

    Outbox(Home home, Topic<PeerEvent> events) {
        this.home = home;
        home.settings.send().topics().forEach(this::subscribe);
        carriesObjects = audiences.keySet().stream().anyMatch(Home::carriesObjects);
        home.inbox.subscribe(events, event -> recipients.forEach(peer -> peer.stopIfKickedBy(event.value())));
        CORE.tap(home.inbox, this);
    }

    private <T> void subscribe(Topic<T> topic) {
        Audience<T> audience = new Audience<>(home, topic);
        audiences.put(topic, audience);
        home.inbox.subscribe(topic, audience);
    }

    /** Takes as many messages as one turn has time for, and returns how many. */
    int drainSome(long now) {
        if (!carriesObjects) {
            return count(home.inbox.drain(MESSAGES_A_TURN));
        }
        int total = 0;
        for (int step = MESSAGES_A_STEP; step == MESSAGES_A_STEP && total < MESSAGES_A_TURN; total += step) {
            if (sawObjects) {
                sawObjects = false;
                if (total > 0 && System.nanoTime() - now > LONG_TURN) {
                    break;
                }
            }
            step = home.inbox.drain(MESSAGES_A_STEP);
        }
        return count(total);
    }

    void drainAll() {
        count(home.inbox.drain());
    }

    private int count(int messages) {
        taken += messages;
        return messages;
    }

    void noteObjects() {
        sawObjects = true;
    }

    /** Returns how many messages have been posted to the bus since the bridge began. */
    long head() {
        return taken + home.inbox.backlog();
    }

    /** Starts with the retained values as of the inbox's position, so with no gap or repeat before what it takes next. */
    void add(Recipient peer, List<Topic<?>> topics) {
        Map<Topic<?>, Audience<?>.Place> places = new HashMap<>();
        topics.forEach(topic ->
                places.put(topic, Objects.requireNonNull(audiences.get(topic)).add(peer)));
        recipients.add(peer);
        for (Message<?> value : topics.isEmpty() ? List.<Message<?>>of() : CORE.retainedAt(home.inbox)) {
            Audience<?>.Place place = places.get(value.topic());
            if (place != null) {
                place.offerAtJoining(value);
            }
        }
    }

    void remove(Recipient peer) {
        recipients.remove(peer);
        audiences.values().forEach(audience -> audience.remove(peer));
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
            audience.onForget(message);
        }
    }
}
