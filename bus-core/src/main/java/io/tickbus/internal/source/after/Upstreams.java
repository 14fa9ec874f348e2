package io.tickbus.internal.source.after;

import io.tickbus.internal.source.Brake;
import io.tickbus.internal.source.Source;
import io.tickbus.internal.util.Backoff;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Holds a source behind others. */
public final class Upstreams extends Brake {
    /** A closed one is struck out when it is noticed, so that it can be collected. */
    private final @Nullable Source[] sources;
    /** How many of them count this as a follower. Guarded by this. */
    private int attached;

    private Upstreams(Source[] sources) {
        this.sources = sources;
    }

    public static Brake of(List<Source> sources) {
        return sources.isEmpty()
                ? NONE
                : new Upstreams(sources.stream().distinct().toArray(Source[]::new));
    }

    @Override
    protected synchronized void attach() {
        for (; attached < sources.length; attached++) {
            addFollowers(sources[attached], 1);
        }
    }

    @Override
    protected synchronized void detach() {
        for (; attached > 0; attached--) {
            addFollowers(sources[attached - 1], -1);
        }
    }

    private static void addFollowers(@Nullable Source source, int count) {
        if (source != null) {
            source.addFollowers(count);
        }
    }

    @Override
    protected long clearedOnBus() {
        long cleared = Long.MAX_VALUE;
        for (int i = 0; i < sources.length; i++) {
            Source source = sources[i];
            if (source != null) {
                long finished = source.finishedOnBus();
                cleared = Math.min(cleared, finished);
                if (finished == Long.MAX_VALUE) {
                    sources[i] = null;
                }
            }
        }
        return cleared;
    }

    @Override
    protected boolean isMoving() {
        for (Source source : sources) {
            if (source != null && !source.reader.isClosed() && (source.isTaking() || source.isUnsure())) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void refresh(long timeoutNanos) {
        long start = System.nanoTime();
        for (Source source : sources) {
            if (source != null) {
                source.refresh(Backoff.left(start, timeoutNanos));
            }
        }
    }

    /** An upstream inbox may be about to catch up on the very same value, so that is waited for too. */
    @Override
    public @Nullable BooleanSupplier gateFor(long onBus) {
        Gate gate = new Gate(onBus);
        return gate.getAsBoolean() ? null : gate;
    }

    @Override
    public boolean follows(Source other) {
        return allAbove().contains(other);
    }

    private List<Source> allAbove() {
        List<Source> all = new ArrayList<>();
        Set<Source> seen = new HashSet<>();
        addOpen(all, seen);
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).brake() instanceof Upstreams above) {
                above.addOpen(all, seen);
            }
        }
        return all;
    }

    private void addOpen(List<Source> all, Set<Source> seen) {
        for (Source source : sources) {
            if (source != null && !source.reader.isClosed() && seen.add(source)) {
                all.add(source);
            }
        }
    }

    @Override
    public @Nullable String heldUpBy(long onBus) {
        for (Source source : sources) {
            if (source != null && (source.finishedOnBus() < onBus || source.requests.anyDue())) {
                return source.reader.name();
            }
        }
        return null;
    }

    /** Opens when all above have finished a sequence, and what they had in arrears when this was made. */
    private final class Gate implements BooleanSupplier {
        private final long onBus;
        /** How many requests each had made. */
        private final Map<Source, Long> above = new HashMap<>();

        Gate(long onBus) {
            this.onBus = onBus;
            for (Source source : allAbove()) {
                above.put(source, source.requests.made());
            }
        }

        @Override
        public boolean getAsBoolean() {
            if (above.keySet().stream().anyMatch(source -> source.reader.isClosed())) {
                above.keySet().retainAll(allAbove()); // a closed one holds nobody, nor passes on what holds it
            }
            return above.entrySet().stream()
                    .allMatch(each -> each.getKey().requests.served() >= each.getValue()
                            && each.getKey().finishedOnBus() >= onBus);
        }
    }
}
