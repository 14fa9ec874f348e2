package io.tickbus.aeron.internal.session;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.ObjectField;
import io.tickbus.Topic;
import io.tickbus.aeron.PeerEvent;
import io.tickbus.aeron.internal.transport.Incoming;
import io.tickbus.internal.spi.Internals;
import io.tickbus.record.internal.rows.ObjectCodec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;

/** This side of a bridge, as all its peers share it. */
final class Home {
    static final Internals CORE = Internals.get();

    private static final AtomicInteger BRIDGES = new AtomicInteger();

    final Settings settings;
    final Bus bus;
    final Inbox inbox;
    final Outbox outbox;
    final Roster roster;
    final Counters counters = new Counters();
    final ObjectCodec objects = new ObjectCodec(Incoming.MAX_FRAME);
    /** The backlog up to which peers may post. It leaves the game room even on a ring that cannot grow. */
    final int backlogLimit;

    private final Object bridge;
    private final long instance = ThreadLocalRandom.current().nextLong();
    private final Map<String, Topic<?>> receivedByName = new HashMap<>();
    private final Topic<?>[] receivedTopics;
    private final LongHashSet receivedIds = new LongHashSet();
    private final LongHashSet relayedWithObjects = new LongHashSet();

    Home(Settings settings, Topic<PeerEvent> events, Object bridge) {
        this.settings = settings;
        this.bridge = bridge;
        bus = settings.bus();
        roster = new Roster(bus, events);
        backlogLimit = Math.max(1, Math.min(CORE.capacity(bus), CORE.maxCapacity(bus) / 2));
        receivedTopics = settings.receive().toArray(new Topic<?>[0]);
        for (Topic<?> topic : settings.receive()) {
            receivedByName.put(topic.name(), topic);
            receivedIds.add(topic.id());
            if (settings.site().listens() && settings.send().contains(topic) && carriesObjects(topic)) {
                relayedWithObjects.add(topic.id());
            }
        }
        List<Topic<?>> withObjects = Stream.concat(settings.send().stream(), settings.receive().stream())
                .filter(Home::carriesObjects)
                .toList();
        if (!withObjects.isEmpty()) {
            objects.warmUp(withObjects);
        }
        inbox = bus.openInbox("bridge-" + BRIDGES.incrementAndGet());
        outbox = new Outbox(inbox, settings.send());
    }

    private static boolean carriesObjects(Topic<?> topic) {
        return topic.valueType().isPresent() || topic.fields().stream().anyMatch(ObjectField.class::isInstance);
    }

    Hello hello(Hello.WayBack wayBack) {
        int timeoutMillis = (int) Math.min(Integer.MAX_VALUE, TimeUnit.NANOSECONDS.toMillis(peerTimeoutNanos()));
        return new Hello(Hello.VERSION, wayBack, instance, settings.name(), timeoutMillis, receivedIds);
    }

    long peerTimeoutNanos() {
        return settings.site().peerTimeoutNanos();
    }

    boolean receives(Topic<?> topic) {
        return receivedIds.contains(topic.id());
    }

    /** Tells whether a peer's messages of this topic go on to the other peers, with objects that are encoded anew. */
    boolean relaysObjectsOf(Topic<?> topic) {
        return relayedWithObjects.contains(topic.id());
    }

    @Nullable
    Topic<?> received(String name) {
        return receivedByName.get(name);
    }

    /** Returns how many messages from peers the bus has room for now. */
    long room() {
        long room = backlogLimit - CORE.backlog(bus, receivedTopics);
        if (room > 0 && roster.isBehind()) {
            roster.catchUp();
        }
        return roster.isBehind() ? 0 : room;
    }

    void report(Throwable failure) {
        CORE.report(inbox, bridge, failure);
    }
}
