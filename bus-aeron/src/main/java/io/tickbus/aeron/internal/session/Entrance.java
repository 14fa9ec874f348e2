package io.tickbus.aeron.internal.session;

import static io.tickbus.aeron.internal.session.Home.CORE;

import io.tickbus.Batch;
import io.tickbus.Draft;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.internal.util.Text;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.RowWriter;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The way onto the bus for the messages of one received topic. */
final class Entrance<T> {
    /** Half of what a bus can retain. The rest is the game's. */
    private static final int MAX_RETAINED = 1 << 19;
    /** The most by which a frame's head, a topic's number and a target's delta can differ from one peer to the next. */
    private static final int ROW_SLACK = 16;

    final Topic<T> topic;

    private final Home home;
    private final @Nullable BiPredicate<String, Draft<T>> filter;
    /** Whether its messages go on to other peers, with objects that are encoded anew. */
    private final boolean relaysObjects;

    private final boolean isPlain;

    Entrance(Home home, Topic<T> topic) {
        this.home = home;
        this.topic = topic;
        BiPredicate<String, Message<T>> given = home.settings.receive().filterOf(topic, home::report);
        filter = given == null ? null : CORE.screen(given);
        isPlain = filter == null && !Home.carriesObjects(topic);
        relaysObjects = home.listens() && home.settings.send().topics().contains(topic) && Home.carriesObjects(topic);
    }

    /** Tells whether every message that is well formed and not retained gets in. */
    boolean isPlain() {
        return isPlain;
    }

    boolean isFiltered() {
        return filter != null;
    }

    /**
     * Returns the draft to post, with its mark, or null if a filter says no.
     *
     * @throws CodecException if it would harm the game or the other peers, so that it costs its sender alone
     */
    @SuppressWarnings("unchecked") // it was begun for this topic
    @Nullable
    Draft<?> admit(Draft<?> read, boolean retained, String peer, Batch batch) throws CodecException {
        if (filter != null && !filter.test(peer, CORE.from((Draft<T>) read, peer))) {
            return null;
        }
        Draft<?> draft = relaysObjects ? batch.beginCopy(relayable(CORE.toMessage(read))) : read;
        return retained ? retainable(draft).retain() : draft;
    }

    private Draft<?> retainable(Draft<?> draft) throws CodecException {
        if (!CORE.mayRetain(home.bus, draft, MAX_RETAINED)) {
            throw new CodecException("topic " + Text.quote(topic.name()) + " retains one more value on a bus that has "
                    + MAX_RETAINED + ", the limit for peers; forget those of entities that are gone");
        }
        return draft;
    }

    private Message<?> relayable(Message<?> message) throws CodecException {
        ByteWriter trial = new ByteWriter(256);
        new RowWriter(home.objects(Hello.NEWEST)).write(message, RowWriter.PLAIN, null, trial);
        if (trial.size() + ROW_SLACK > Frame.MAX_IN_PIECES) {
            throw new CodecException("a message of topic " + Text.quote(topic.name()) + " takes " + trial.size()
                    + " bytes to pass on, too near the limit of " + Frame.MAX_IN_PIECES + "; send it in parts");
        }
        return message;
    }
}
