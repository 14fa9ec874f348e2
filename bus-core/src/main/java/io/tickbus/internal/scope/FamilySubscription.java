package io.tickbus.internal.scope;

import io.tickbus.Handler;
import io.tickbus.Subscription;
import io.tickbus.Topic;
import io.tickbus.ValueHandler;
import io.tickbus.internal.classes.ClassTopics;
import io.tickbus.internal.deliver.Adapter;
import io.tickbus.internal.deliver.ValueAdapter;
import io.tickbus.internal.route.Reach;
import io.tickbus.internal.util.Checks;
import java.util.ArrayList;
import java.util.List;

/**
 * One subscription to all the classes of a sealed type. It has an ordinary subscriber on the topic of each.
 *
 * <p>Those come and go one by one, while another thread may be draining. So that the handler does not then hear one class
 * and miss a later event of another, the events pass a gate, which opens after the last has come and shuts before the
 * first goes.
 */
public final class FamilySubscription implements Subscription {
    final ScopeNode scope;

    /** Guarded by the inbox's lock. */
    private final List<Subscription> members;

    private volatile boolean open;

    private FamilySubscription(ScopeNode scope, int size) {
        this.scope = scope;
        members = new ArrayList<>(size);
    }

    /** Only the members refer to it, so a family that has closed keeps no handler alive. */
    private record Gate(FamilySubscription family, ValueHandler<Object> source)
            implements ValueHandler<Object>, Adapter {
        @Override
        public void onValue(Object event) throws Exception {
            if (family.open) {
                source.onValue(event);
            }
        }
    }

    /** Subscribes to all of a type's classes, or to none. One class alone gets an ordinary subscription. */
    @SuppressWarnings("unchecked") // the topics carry only instances of the type
    static <T> Subscription on(
            ScopeNode scope, Class<T> type, Reach reach, long target, ValueHandler<? super T> given) {
        ValueHandler<Object> handler = (ValueHandler<Object>) Checks.given(given, "handler");
        Topic<?>[] topics = ClassTopics.family(type); // may initialise the game's classes, so not under the lock
        int[] indices = new int[topics.length];
        for (int i = 0; i < topics.length; i++) {
            indices[i] = scope.indexOf(topics[i]);
        }
        if (indices.length == 1) {
            return scope.add(reach, indices[0], target, new ValueAdapter(handler), false);
        }
        FamilySubscription family = new FamilySubscription(scope, indices.length);
        family.subscribe(indices, reach, target, new ValueAdapter(new Gate(family, handler)));
        return family;
    }

    private void subscribe(int[] topics, Reach reach, long target, ValueAdapter adapter) {
        synchronized (scope.tree) {
            try {
                for (int topic : topics) {
                    members.add(scope.add(reach, topic, target, adapter, false));
                }
                open = true; // pairs with Gate.onValue()
            } finally {
                if (!open) {
                    close();
                }
            }
        }
    }

    /** Precedes the end of any subscriber, so that a family also ends as a whole when its scope closes. */
    static void shutGateOf(Handler<Object> ending) {
        for (Object link = ending; link instanceof Adapter adapter; link = adapter.source()) {
            if (link instanceof Gate gate) {
                gate.family.open = false;
                gate.family.scope.tree.bus.ownership().owners.releasePart(gate.family);
            }
        }
    }

    boolean isOpen() {
        return open;
    }

    @Override
    public void close() {
        synchronized (scope.tree) {
            for (int i = 0; i < members.size(); i++) {
                members.get(i).close();
            }
        }
    }

    @Override
    public String toString() {
        return (open ? "a subscription in " : "a closed subscription in ") + scope;
    }
}
