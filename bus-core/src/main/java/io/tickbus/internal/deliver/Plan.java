package io.tickbus.internal.deliver;

import io.tickbus.internal.route.Routes;
import io.tickbus.internal.route.Subscriber;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one place that decides whether an inbox delivers the fast way or the careful way. The decision holds for one
 * version of the routes, and whatever could alter it steps that version.
 */
public final class Plan {
    /** No version is negative. */
    private static final long UNDECIDED = -1;

    enum Way {
        /** Runs of like messages go straight from the ring down their call lists. */
        FAST,
        /** The same, for the lists that no turn has a concern in. */
        BY_TOPIC,
        /** The call lists serve, but each message needs a look first. */
        ONE_BY_ONE,
        /** The rosters are merged for each message, and the turns asked about each subscriber. */
        CAREFUL
    }

    Way way = Way.CAREFUL;
    /** A bit for each turn that sees what does not go the fast way. */
    int shown;
    /** That turn if there is just one, as with a recorder. Calling it directly saves a tenth of the time. */
    @Nullable
    Turn sole;
    /**
     * The same turn, if it is all that keeps the messages from the fast way. A runner that was chosen for it may find it
     * gone, if a handler has since changed the routes and dispatched.
     */
    public @Nullable Turn onlooker;
    /** A bit for each turn that is asked about subscribers. */
    int asked;
    /** A bit for each of those that needs to be asked only about the subscribers that it concerns. */
    int choosy;
    /** Whether somebody takes everything, and so belongs on every topic's list. */
    boolean withEverything;

    private final Routes routes;
    private Turn[] turns = {};
    private long decidedAt = UNDECIDED;

    Plan(Routes routes) {
        this.routes = routes;
    }

    /** Call it once, before the first drain. The turns are consulted in this order. */
    public void use(List<Turn> all) {
        turns = all.toArray(new Turn[0]);
        decide(routes.version()); // so that no first drain has a class to load here
        decidedAt = UNDECIDED;
    }

    /** Brings the decision up to a version that has just been read. It holds for as long as that is still the version. */
    public void update(long version) {
        if (version != decidedAt) {
            decide(version);
        }
    }

    private void decide(long version) {
        int anyInterest = 0;
        int wantMessages = 0;
        int wantSome = 0;
        int wantSubscribers = 0;
        for (int i = 0; i < turns.length; i++) {
            Turn.Interest interest = turns[i].interest();
            anyInterest |= interest != Turn.Interest.NONE ? 1 << i : 0;
            wantMessages |= interest == Turn.Interest.MESSAGES ? 1 << i : 0;
            wantSome |= interest == Turn.Interest.SOME_SUBSCRIBERS ? 1 << i : 0;
            wantSubscribers |= interest == Turn.Interest.SUBSCRIBERS ? 1 << i : 0;
        }
        boolean careful = wantSubscribers != 0 || routes.unheard() != null || Routes.isChanging(version);
        boolean oneByOne = wantMessages != 0 || routes.hasEntitiesOfAnyTopic();
        withEverything = routes.everything() != null;
        way = careful ? Way.CAREFUL : oneByOne ? Way.ONE_BY_ONE : wantSome != 0 ? Way.BY_TOPIC : Way.FAST;
        shown = anyInterest;
        sole = Integer.bitCount(anyInterest) == 1 ? firstOf(anyInterest) : null;
        onlooker = way == Way.ONE_BY_ONE && !routes.hasEntitiesOfAnyTopic() ? sole : null;
        asked = wantSubscribers | wantSome;
        choosy = wantSome;
        decidedAt = version;
    }

    /** Returns the runner of a message when the way is not the fast one. */
    Runner runnerFor(CallList list, int header) {
        if (onlooker != null) {
            return list.watchedRunnerFor(header);
        }
        return spares(list) ? list.runnerFor(header) : Runner.GENERAL;
    }

    /** Tells whether a list goes the fast way although some others do not. */
    boolean spares(CallList list) {
        return way == Way.BY_TOPIC && list.shape <= CallList.LISTED && !concerns(list);
    }

    /** Tells whether a turn must be asked about any subscriber on a list. A no is remembered until the plan changes. */
    boolean concerns(CallList list) {
        return choosy != 0 && list.unconcernedAt != decidedAt && findsConcern(list);
    }

    private boolean findsConcern(CallList list) {
        for (Subscriber subscriber : list.subscribers) {
            if (concerns(subscriber)) {
                return true;
            }
        }
        list.unconcernedAt = decidedAt;
        return false;
    }

    boolean concerns(Subscriber subscriber) {
        for (int left = choosy; left != 0; left &= left - 1) {
            if (firstOf(left).concerns(subscriber)) {
                return true;
            }
        }
        return false;
    }

    /** Returns a bit for every turn. */
    int all() {
        return (1 << turns.length) - 1;
    }

    private Turn firstOf(int bits) {
        return turns[Integer.numberOfTrailingZeros(bits)];
    }

    void begin(int bits, Delivery delivery) {
        for (int left = bits; left != 0; left &= left - 1) {
            firstOf(left).begin(delivery);
        }
    }

    Turn.Verdict admit(int bits, Subscriber subscriber, Delivery delivery) {
        Turn.Verdict verdict = Turn.Verdict.CALL;
        for (int left = bits; left != 0 && verdict == Turn.Verdict.CALL; left &= left - 1) {
            verdict = firstOf(left).admit(subscriber, delivery);
        }
        return verdict;
    }

    void consumed(int bits, Subscriber subscriber, Delivery delivery) {
        for (int left = bits; left != 0; left &= left - 1) {
            firstOf(left).consumed(subscriber, delivery);
        }
    }

    void end(int bits, Delivery delivery) {
        for (int left = bits; left != 0; left &= left - 1) {
            firstOf(left).end(delivery);
        }
    }

    /** Tells the turns that a drain begins, and returns which, for {@link #endDrain}. */
    public int beginDrain(long version) {
        update(version);
        int told = shown;
        for (int left = told; left != 0; left &= left - 1) {
            firstOf(left).beginDrain();
        }
        return told;
    }

    public void endDrain(int told, int taken) {
        for (int left = told; left != 0; left &= left - 1) {
            firstOf(left).endDrain(taken);
        }
    }

    /** {@code told} has the bits of all the frame's drains. */
    public void endFrame(int told) {
        for (int left = told; left != 0; left &= left - 1) {
            firstOf(left).endFrame();
        }
    }
}
