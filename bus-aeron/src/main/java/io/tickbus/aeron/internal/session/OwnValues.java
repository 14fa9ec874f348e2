package io.tickbus.aeron.internal.session;

import static io.tickbus.aeron.internal.session.Home.CORE;

import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.record.internal.rows.Row;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Keeps the values that a listener returns to a joining connector from undoing the connector's newer ones.
 *
 * <p>The two cross: the listener sends what the connector retained on an earlier connection, while the connector sends
 * what it has now. The listener ends with the newer, so the connector must too. Until the listener has caught it up, it
 * therefore notes what it sends, and drops a returned value that one of those replaces. The game may also post just
 * before a returned value is. The bus's order shows that, and what the game posted is then put back.
 */
final class OwnValues {
    private final Home home;
    /** What was last sent for each key. A forget of a whole topic is in {@link #cleared}. */
    private final Map<Key, Message<?>> sent = new HashMap<>();

    private final Set<Topic<?>> cleared = new HashSet<>();
    private final Set<Key> returned = new HashSet<>();
    private final Set<Key> undone = new LinkedHashSet<>();
    private boolean open;

    private record Key(Topic<?> topic, boolean hasTarget, long target) {
        static Key of(Message<?> message) {
            return new Key(message.topic(), message.hasTarget(), message.hasTarget() ? message.target() : 0);
        }
    }

    OwnValues(Home home, Hello peer) {
        this.home = home;
        open = !home.listens() && peer.version() > Hello.FORM;
    }

    /** Sees each retained value and forget that goes to the listener, in the bus's order. */
    void sent(Message<?> message) {
        if (!open || !home.settings.receive().topics().contains(message.topic())) {
            return;
        }
        Key key = Key.of(message);
        if (CORE.isForget(message) && !key.hasTarget) {
            cleared.add(key.topic);
            sent.keySet().removeIf(other -> other.topic.equals(key.topic));
            undone.removeIf(other -> other.topic.equals(key.topic));
        } else {
            sent.put(key, message.copy());
            undone.remove(key);
        }
    }

    /** Tells whether to post a value that the listener returns. */
    boolean takesBack(Topic<?> topic, Row row) {
        Key key = new Key(topic, row.hasTarget(), row.target());
        return !hasSent(key) && returned.add(key);
    }

    /** Sees each retained value from the listener, in the same order as {@link #sent}. */
    void sawFromListener(Message<?> value) {
        if (open && !returned.isEmpty()) {
            Key key = Key.of(value);
            if (returned.contains(key) && hasSent(key)) {
                undone.add(key);
            }
        }
    }

    private boolean hasSent(Key key) {
        return sent.containsKey(key) || cleared.contains(key.topic);
    }

    /** Follows the posting of the last returned value. The listener has what is put back, so that is not sent. */
    void close(Chores chores, Arrivals arrivals) {
        if (!returned.isEmpty()) {
            home.outbox.drainAll();
        }
        for (Key key : undone) {
            Message<?> newer = sent.get(key);
            chores.add(() -> arrivals.add(
                    newer == null || CORE.isForget(newer)
                            ? arrivals.beginForget(key.topic, key.hasTarget, key.target)
                            : arrivals.batch.beginCopy(newer)));
        }
        open = false;
        sent.clear();
        returned.clear();
        undone.clear();
    }
}
