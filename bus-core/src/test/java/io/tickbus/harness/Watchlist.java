package io.tickbus.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Objects that the bus must let go of, by label. */
public final class Watchlist {
    private final Map<String, Reference<?>> watched = new HashMap<>();
    private final List<Object> inUse = new ArrayList<>();

    @CanIgnoreReturnValue
    public <V> V watch(String label, V object) {
        watched.put(label, new WeakReference<>(object));
        return object;
    }

    /** Holds on to something, as a game would, so that whatever it refers to stays too. */
    @CanIgnoreReturnValue
    public <V> V keep(V object) {
        inUse.add(object);
        return object;
    }

    public void assertAllCollected() {
        assertThat(watched).isNotEmpty();
        try {
            Waits.assertCollected(watched);
        } finally {
            Reference.reachabilityFence(inUse);
        }
    }
}
