package io.tickbus.aeron.internal.session;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.ObjectField;
import io.tickbus.Topic;
import io.tickbus.aeron.PeerEvent;
import io.tickbus.internal.spi.Internals;
import io.tickbus.internal.util.Text;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.ObjectCodec;
import io.tickbus.record.internal.rows.TopicSchema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** This side of a bridge, as all its peers share it. */
final class Home {
    static final Internals CORE = Internals.get();

    private static final AtomicInteger BRIDGES = new AtomicInteger();

    final Settings settings;
    final Bus bus;
    final Inbox inbox;
    final Outbox outbox;
    final Roster roster;
    final Door door = new Door(this);
    final Unreadable unreadable = new Unreadable(this);
    final Counters counters = new Counters();
    /** The backlog up to which peers may post. It leaves the game room even on a ring that cannot grow. */
    final int backlogLimit;
    /** On a connector, the names of the listeners whose retained values may still be on the bus. */
    final Set<String> listeners = new HashSet<>();

    /** Changes with each {@link #report}. */
    int reports;

    private final Object bridge;
    private final long instance = ThreadLocalRandom.current().nextLong();
    private final ObjectCodec objects;
    private final ObjectCodec oldObjects;
    private final Map<String, Entrance<?>> entrances = new HashMap<>();
    private final Topic<?>[] receivedTopics;
    private final Set<Long> receivedIds = new LinkedHashSet<>();

    Home(Settings settings, Topic<PeerEvent> events, Object bridge) {
        this.settings = settings;
        this.bridge = bridge;
        bus = settings.bus();
        roster = new Roster(bus, events);
        backlogLimit = Math.max(1, Math.min(CORE.capacity(bus), CORE.maxCapacity(bus) / 2));
        objects = new ObjectCodec(Hello.NEWEST, settings.codecs(), Frame.MAX_OBJECT);
        oldObjects = objects.forVersion(Hello.FORM);
        receivedTopics = settings.receive().topics().toArray(new Topic<?>[0]);
        for (Topic<?> topic : receivedTopics) {
            entrances.put(topic.name(), new Entrance<>(this, topic));
            receivedIds.add(topic.id());
        }
        List<Topic<?>> withObjects = Stream.concat(settings.send().topics().stream(), Stream.of(receivedTopics))
                .filter(Home::carriesObjects)
                .toList();
        if (!withObjects.isEmpty()) {
            objects.warmUp(withObjects);
        }
        inbox = bus.openInbox("bridge-" + BRIDGES.incrementAndGet());
        outbox = new Outbox(this, events);
    }

    static boolean carriesObjects(Topic<?> topic) {
        return topic.valueType().isPresent() || topic.fields().stream().anyMatch(ObjectField.class::isInstance);
    }

    /** Returns the codec for a peer that speaks this version. */
    ObjectCodec objects(int version) {
        return version == Hello.NEWEST ? objects : oldObjects;
    }

    /** While this is on, an object is encoded once for all the peers. */
    void rememberObjects(boolean on) {
        objects.remember(on);
        oldObjects.remember(on);
    }

    /** Returns a connector's greeting. */
    Hello greeting(Hello.WayBack wayBack) {
        return hello(Hello.NEWEST, wayBack, receivedIds, settings.ticket());
    }

    /** Returns a listener's greeting, which names no topic to a connector that is turned away. */
    Hello answer(Hello connector, boolean welcome) {
        return hello(connector.version(), Hello.WayBack.NONE, welcome ? receivedIds : Set.of(), Ticket.NONE);
    }

    private Hello hello(int newest, Hello.WayBack wayBack, Set<Long> topics, Ticket ticket) {
        int timeoutMillis = (int) Math.min(Integer.MAX_VALUE, TimeUnit.NANOSECONDS.toMillis(peerTimeoutNanos()));
        return new Hello(Hello.FORM, newest, wayBack, instance, settings.name(), timeoutMillis, topics, ticket);
    }

    String quotedName() {
        return Text.quote(settings.name());
    }

    boolean listens() {
        return settings.site().listens();
    }

    long peerTimeoutNanos() {
        return settings.site().peerTimeoutNanos();
    }

    /** Returns the way in for a topic that a peer describes, or throws if that is not received. */
    Entrance<?> entranceOf(TopicSchema schema) throws CodecException {
        Entrance<?> entrance = entrances.get(schema.name());
        if (entrance == null) {
            throw new CodecException(schema.describe(null) + " is not among those received");
        }
        return entrance;
    }

    /** Returns how many messages from peers the bus has room for now. */
    long room() {
        long room = backlogLimit - CORE.backlog(bus, receivedTopics);
        if (room > 0 && roster.isBehind()) {
            roster.catchUp();
        }
        return roster.isBehind() ? 0 : room;
    }

    /** Tells whether every inbox has taken all that was posted up to an {@link Outbox#head}. */
    boolean hasPassed(long head) {
        return outbox.head() - CORE.backlog(bus, receivedTopics) >= head;
    }

    void report(Throwable failure) {
        reports++;
        CORE.report(inbox, bridge, failure);
    }
}
