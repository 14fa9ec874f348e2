package io.tickbus.internal.classes;

import java.util.Arrays;
import java.util.Set;

/**
 * Recognises what a shrinker leaves of an event type that a game listens for but never posts. R8 makes such a class
 * abstract, and both R8 and ProGuard unseal an interface whose classes they have all removed. To refuse those as slips
 * would break only the build that ships, so each gets a topic on which nothing is ever posted. The game's unshrunk build
 * has refused any real slip by then.
 */
final class Leftovers {
    private Leftovers() {}

    /** A family like a game's. A shrinker removes only {@link Unused}. It has no records, which other rules keep. */
    private sealed interface Probe {}

    private static final class First implements Probe {}

    private static final class Second implements Probe {}

    @SuppressWarnings("UnusedNestedClass") // that is what it is for
    private static final class Unused implements Probe {}

    /** Tells whether an abstract type that is not sealed may have been concrete or sealed in the game's source. */
    static boolean includes(Class<?> type) {
        if (!type.isInterface()) {
            return type.getDeclaredConstructors().length == 0; // a compiler gives every class one
        }
        // Only a build that was shrunk with this library, and that has kept its other families sealed, has the excuse.
        Class<?>[] permitted = EventTypes.permittedBy(Probe.class);
        return type.getClassLoader() == Probe.class.getClassLoader()
                && permitted != null
                && Set.of(First.class, Second.class).containsAll(Arrays.asList(permitted));
    }
}
