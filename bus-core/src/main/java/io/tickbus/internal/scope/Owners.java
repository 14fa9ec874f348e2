package io.tickbus.internal.scope;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/**
 * The buses whose scopes may own a resource of ours, which is nearly always one bus. A bus has one of these for all its
 * parts, and a node, which is part of no bus, has its own. It keeps none of those buses alive.
 */
public final class Owners {
    private volatile List<WeakReference<Ownership>> tables = List.of();

    synchronized void add(Ownership table) {
        if (tables.isEmpty()) {
            tables = table.alone;
        } else if (!tables.contains(table.alone.get(0))) {
            List<WeakReference<Ownership>> more = new ArrayList<>(table.alone);
            for (WeakReference<Ownership> other : tables) {
                if (other.get() != null) {
                    more.add(other);
                }
            }
            tables = more;
        }
    }

    /** Takes a resource out of every scope that owns it. Whatever of ours can be closed calls this when it is. */
    public void release(Object resource) {
        release(resource, false);
    }

    /** As {@link #release(Object)}, for a scope or a subscription, of which there are many. */
    void releasePart(Object part) {
        release(part, true);
    }

    private void release(Object resource, boolean part) {
        List<WeakReference<Ownership>> all = tables;
        for (int i = 0; i < all.size(); i++) {
            Ownership table = all.get(i).get();
            if (table != null && (!part || table.holdsParts())) {
                table.release(resource, null);
            }
        }
    }
}
