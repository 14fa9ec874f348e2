package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks that keys can be put in a hash table: that none is lost, and that a peer cannot make it take minutes. */
final class Keys {
    /** Filling a table takes a step for each pair of keys that collide. This many for each key are allowed. */
    private static final int MAX_COLLISIONS = 256;

    private Keys() {}

    /** Returns the keys among items that come {@code width} to an entry. */
    static List<@Nullable Object> of(List<@Nullable Object> items, int width) {
        return width == 1
                ? items
                : IntStream.range(0, items.size() / width)
                        .<@Nullable Object>mapToObj(entry -> items.get(width * entry))
                        .toList();
    }

    /** Throws unless that empty collection would take all the keys, which may have changed since they were put in one. */
    static void check(Collection<?> keys, Object target) {
        if (hashes(target)) {
            checkCollisions(keys, target);
            checkAllKept(keys.size(), new HashSet<>(keys).size());
        }
    }

    static void checkCollisions(Collection<?> keys, Object target) {
        if (keys.size() > 2 * MAX_COLLISIONS && hashes(target) && !sortsCollisions(keys, target)) {
            int[] hashes = keys.stream().mapToInt(Objects::hashCode).sorted().toArray();
            long pairs = 0;
            for (int index = 1, run = 0; index < hashes.length; index++) {
                run = hashes[index] == hashes[index - 1] ? run + 1 : 0;
                pairs += run;
            }
            checkCollisions(pairs, keys.size());
        }
    }

    private static boolean hashes(Object target) {
        return (target instanceof Set || target instanceof Map)
                && !(target instanceof SortedSet || target instanceof SortedMap || target instanceof IdentityHashMap);
    }

    /** These tables keep strings or numbers that collide in a tree. */
    private static boolean sortsCollisions(Collection<?> keys, Object target) {
        return (target instanceof HashSet || target instanceof HashMap || target instanceof ConcurrentHashMap)
                && ScalarShape.CLASSES.stream().anyMatch(type -> keys.stream().allMatch(type::isInstance));
    }

    static void checkCollisions(long pairs, int count) {
        if (pairs > (long) MAX_COLLISIONS * count) {
            throw new Fault("its keys collide past the limit of " + MAX_COLLISIONS
                    + " times each; give them a better hashCode, or keep them in a list");
        }
    }

    static void checkAllKept(int given, int kept) {
        if (kept != given) {
            throw new Fault(
                    "only " + kept + " of its " + given + " items would be kept, as happens when some are equal;"
                            + " keep them in a list, or let their equals tell them apart");
        }
    }
}
