package io.tickbus.internal.deliver;

import io.tickbus.Handler;
import io.tickbus.ValueHandler;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.route.Roster;
import io.tickbus.internal.route.Route;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.route.Subscriber;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A route made ready to call: its handlers in an array, and the runner that suits them. */
public final class CallList extends Route {
    // The shapes. The first three combine.
    static final int NOBODY = 0;
    /** {@link #caller} calls {@link #handlers}. */
    static final int LISTED = 1;
    /** Entities listen. */
    static final int ENTITIES = 2;
    /** The rosters are merged for each message, since there are too many subscribers to list. */
    static final int CROWDED = 4;

    private static final int MAX_LISTED = 32;

    /** Stands for a list that has yet to be made. */
    static final CallList UNLISTED = new CallList();

    public final Handler<Object>[] handlers;
    /** What the handlers pass values on to, if they {@linkplain ValueAdapter#areAll all do}, and otherwise null. */
    public final ValueHandler<Object> @Nullable [] valueHandlers;

    final Subscriber[] subscribers;
    final int shape;

    /** The same topic's list with those who take everything in it. Stored under the inbox's lock. */
    CallList withEverything = UNLISTED;

    // The rest is the draining thread's, once the list is shared.
    ListRunner caller = ListRunner.PLAIN;
    Runner runner;
    /** Takes the messages that have objects, and nothing else unusual. */
    private Runner objectsRunner = Runner.GENERAL;
    /** Takes the messages while one turn looks on. */
    private Runner watchedRunner = Runner.GENERAL;
    /** The version of the routes at which no turn was found to have a concern in these subscribers. */
    long unconcernedAt = Long.MIN_VALUE;
    /** The messages delivered by the plain caller. */
    int heat;
    /** How often this topic has had a class generated. Each time doubles the wait, so churn cannot keep it up. */
    int generations;
    /** The messages delivered for want of {@link #withEverything}. */
    int unlisted;

    private CallList() {
        super(null, true);
        shape = CROWDED;
        subscribers = new Subscriber[0];
        handlers = newHandlers(0);
        valueHandlers = null;
        runner = Runner.GENERAL;
        withEverything = this;
    }

    CallList(@Nullable Roster roster, @Nullable Roster everything, boolean hasEntities) {
        super(roster, hasEntities);
        int size = Roster.sizeOf(roster) + Roster.sizeOf(everything);
        shape = (size > MAX_LISTED ? CROWDED : size > 0 ? LISTED : NOBODY) | (hasEntities ? ENTITIES : NOBODY);
        subscribers = new Subscriber[size > MAX_LISTED ? 0 : size];
        handlers = newHandlers(subscribers.length);
        int ofTopic = 0;
        for (int i = 0; i < subscribers.length; i++) {
            Subscriber candidate = Roster.at(roster, ofTopic);
            Subscriber next = Objects.requireNonNull(Subscriber.earlier(candidate, Roster.at(everything, i - ofTopic)));
            ofTopic += next == candidate ? 1 : 0;
            subscribers[i] = next;
            handlers[i] = Objects.requireNonNull(next.handler);
        }
        valueHandlers = ValueAdapter.sourcesOf(handlers);
        runner = switch (shape) {
            case NOBODY -> Runner.UNWANTED;
            case ENTITIES -> Runner.ENTITIES;
            case LISTED -> caller;
            default -> Runner.GENERAL;
        };
    }

    @SuppressWarnings("unchecked") // no array of a generic type can be made
    private static Handler<Object>[] newHandlers(int length) {
        return (Handler<Object>[]) new Handler<?>[length];
    }

    /** Returns the list of a message. It holds only if the routes' version is the same afterwards as before. */
    static CallList of(@Nullable Route[] table, int header, boolean withEverything) {
        CallList own = (CallList) Routes.of(table, header);
        return withEverything ? own.withEverything : own;
    }

    Runner runnerFor(int header) {
        return Header.isPlain(header) ? runner : Header.isPlainButForObjects(header) ? objectsRunner : Runner.GENERAL;
    }

    Runner watchedRunnerFor(int header) {
        return (header & (Header.FORGET | Header.RUN)) == 0 && header != Header.EMPTY ? watchedRunner : Runner.GENERAL;
    }

    void use(ListRunner generated) {
        caller = generated;
        if (shape == LISTED) {
            ListRunner.Sort sort = generated.takes;
            runner = sort == ListRunner.Sort.PLAIN ? generated : ListRunner.PLAIN;
            objectsRunner = sort == ListRunner.Sort.VALUES ? generated : Runner.GENERAL;
            watchedRunner = sort == ListRunner.Sort.WATCHED ? generated : Runner.WATCHED;
        }
    }
}
