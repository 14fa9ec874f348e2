package io.tickbus.internal.deliver;

import io.tickbus.internal.ring.Header;
import io.tickbus.internal.route.Reach;
import io.tickbus.internal.route.Roster;
import io.tickbus.internal.route.Route;
import io.tickbus.internal.route.Routes;
import java.lang.invoke.VarHandle;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes an inbox's call lists, and improves those of its busy topics.
 *
 * <p>Those who take everything belong on every topic's list, but a logger that comes or goes must not cost a step for each
 * topic. So each topic has two lists, without them and with them. Their change only drops the second kind, and a topic
 * gets its own again once it has had a few messages.
 */
public final class CallLists implements Routes.Maker {
    private static final int RELIST_AFTER = 16;
    private static final int MAX_DOUBLINGS = 16;

    public final Routes routes;
    final Accelerator accelerator;

    private final Object lock;
    private final int busyAfter;
    private final int relistAfter;
    /** The topics that may have a list with everything. Guarded by the lock. */
    private final BitSet relisted = new BitSet(0);

    /** The header of a message whose list is ready for a class of its own, if there is one. */
    private int ripe;

    private int dispatches;

    /** {@code lock} is the inbox's, which guards every change of its routes. */
    public CallLists(Object lock, Accelerator accelerator) {
        this.lock = lock;
        this.accelerator = accelerator;
        busyAfter = accelerator.busyAfter();
        relistAfter = busyAfter == 0 ? RELIST_AFTER : Math.min(RELIST_AFTER, busyAfter);
        routes = new Routes(this);
    }

    @Override
    public Route make(
            int topicIndex,
            @Nullable Roster roster,
            boolean hasEntities,
            @Nullable Roster everything,
            @Nullable Route old) {
        CallList before = old == null ? CallList.UNLISTED : (CallList) old;
        CallList list = listOf(roster, null, hasEntities, before);
        if (topicIndex == Reach.ANY_TOPIC) {
            list.withEverything = list;
        } else if (everything != null) {
            relisted.set(topicIndex);
            list.withEverything = listOf(roster, everything, hasEntities, before.withEverything);
        }
        return list;
    }

    private CallList listOf(
            @Nullable Roster roster, @Nullable Roster everything, boolean hasEntities, CallList before) {
        CallList list = new CallList(roster, everything, hasEntities);
        list.heat = before.heat;
        list.generations = before.generations;
        list.use(accelerator.known(list.handlers));
        return list;
    }

    @Override
    public void forgetEverything(@Nullable Route[] table) {
        for (int topic = relisted.nextSetBit(0); topic >= 0; topic = relisted.nextSetBit(topic + 1)) {
            if (topic < table.length && table[topic] instanceof CallList list) {
                if (list.withEverything != CallList.UNLISTED) {
                    list.generations = Math.max(list.generations, list.withEverything.generations);
                }
                list.withEverything = CallList.UNLISTED;
                list.unlisted = 0;
            }
        }
        relisted.clear();
    }

    /** Counts a message whose list is {@link CallList#UNLISTED}, and returns the list to deliver it by. */
    CallList relistIfWorthIt(int header) {
        CallList own = (CallList) Routes.of(routes.table(), header);
        if (++own.unlisted < relistAfter) {
            return CallList.UNLISTED;
        }
        try {
            synchronized (lock) {
                Roster everything = routes.everything();
                if (everything != null && Routes.own(routes.table(), header) == own) {
                    relisted.set(Header.topicIndex(header));
                    CallList list = listOf(own.roster, everything, own.hasEntities, own);
                    list.heat = relistAfter - 1;
                    own.withEverything = list;
                }
            }
        } catch (OutOfMemoryError | StackOverflowError noRoom) {
            // The rosters serve until there is.
        }
        own.unlisted = 0;
        return own.withEverything;
    }

    /** Counts a message for the plain caller. */
    void warm(CallList list, int header) {
        if (busyAfter > 0 && ++list.heat >= busyAfter << list.generations) {
            list.heat--; // it stays just short, to be ripe again if it is not the one chosen
            ripe = header;
        }
    }

    /** As {@link #compileOne}, for a caller that comes many times a frame. */
    void compileNowAndThen() {
        if (ripe != Header.EMPTY && ++dispatches % (2 * busyAfter - 1) == 0) {
            compileOne();
        }
    }

    /** Generates a class for one busy topic, and tells whether any was waiting. One at a time keeps a frame short. */
    public boolean compileOne() {
        if (ripe == Header.EMPTY) {
            return false;
        }
        CallList list = CallList.of(routes.table(), ripe, routes.everything() != null);
        ripe = Header.EMPTY;
        VarHandle.acquireFence(); // pairs with the fence before a route is stored
        if ((list.shape & CallList.LISTED) != 0 && list.caller == ListRunner.PLAIN) {
            list.heat = 0;
            list.generations = Math.min(MAX_DOUBLINGS, list.generations + 1);
            list.use(accelerator.compile(list.handlers));
        }
        return true;
    }
}
