package io.tickbus.internal.kept;

import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.route.Reach;
import io.tickbus.internal.route.Subscriber;
import org.jspecify.annotations.Nullable;

/** An entry of the {@link Journal}: a copy of a message or, if it is empty, the place of a catch-up among them. */
final class KeptMessage extends Payload {
    /** A message is on five kinds of roster, and a forget on one. */
    static final int CHAINS = 6;

    /** Counts the messages that the inbox has taken. An empty entry has that of the message before it. */
    final long place;

    final long onBus;
    final long epoch;
    /** The routes' version when it was taken. */
    final long version;

    @Nullable
    KeptMessage earlier;

    @Nullable
    KeptMessage later;

    /** By lane and kind of roster, the next message that was kept for that same roster. Null while it has no claim. */
    @Nullable
    KeptMessage @Nullable [] chains;

    /** The debts that need it. */
    int claims;
    /** Those of them that are to subscribers who asked for its topic or its target. */
    int wantedBy;
    /** Whether such a subscriber has ever kept it. */
    boolean wasWanted;
    /** Whether such a subscriber has heard it, or would have but for a change from outside. */
    boolean heard;

    /** Those who come after this one in calling order do not get it. */
    @Nullable
    Subscriber consumer;

    /** The same among those who take what nobody heard. */
    @Nullable
    Subscriber unheardConsumer;

    KeptMessage(long place, long onBus, long epoch, long version) {
        this.place = place;
        this.onBus = onBus;
        this.epoch = epoch;
        this.version = version;
    }

    static int chainOf(Subscriber subscriber) {
        int ofAnyTopic = subscriber.topicIndex() == Reach.ANY_TOPIC ? 1 : 0;
        Reach reach = subscriber.reach();
        if (reach == Reach.TOPIC || reach == Reach.ENTITY) {
            return (reach == Reach.TOPIC ? 0 : 2) + ofAnyTopic;
        }
        return reach == Reach.UNHEARD ? 4 : 5;
    }

    void consumedBy(Subscriber subscriber) {
        if (subscriber.reach() == Reach.UNHEARD) {
            unheardConsumer = subscriber;
        } else {
            consumer = subscriber;
        }
    }

    /** Tells whether a subscriber that is owed it should still get it, after what others have done with it. */
    boolean isStillFor(Subscriber subscriber) {
        boolean unheard = subscriber.reach() == Reach.UNHEARD;
        Subscriber last = unheard ? unheardConsumer : consumer;
        return (last == null || subscriber.precedes(last)) && !(unheard && (heard || wantedBy > 0));
    }
}
