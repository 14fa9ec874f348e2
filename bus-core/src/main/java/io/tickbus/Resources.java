package io.tickbus;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Closes what scopes owned, as nested try-with-resources statements would. */
final class Resources {
    private Resources() {}

    /** Closes every one, then throws the first failure, which is {@code earlier} if there is one. */
    static void closeAll(List<AutoCloseable> resources, @Nullable RuntimeException earlier) {
        Throwable first = earlier;
        for (AutoCloseable resource : resources) {
            try {
                resource.close();
            } catch (Throwable failure) {
                if (failure instanceof InterruptedException) {
                    Thread.currentThread().interrupt();
                }
                first = suppress(first, failure);
            }
        }
        if (first instanceof RuntimeException unchecked) {
            throw unchecked;
        }
        if (first instanceof Error error) {
            throw error;
        }
        if (first != null) {
            throw new IllegalStateException("a resource of this scope failed to close: " + Text.of(first), first);
        }
    }

    /** Returns {@code first} with {@code next} suppressed in it, or {@code next} if it is the first. */
    static <T extends Throwable> T suppress(@Nullable T first, T next) {
        if (first == null) {
            return next;
        }
        if (first != next) {
            first.addSuppressed(next);
        }
        return first;
    }
}
