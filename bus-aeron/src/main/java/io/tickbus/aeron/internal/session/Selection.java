package io.tickbus.aeron.internal.session;

import io.tickbus.Message;
import io.tickbus.Topic;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The topics that a bridge sends, or those that it receives, with their filters. */
public final class Selection {
    /** The IDs of so many fit in one frame. */
    static final int MAX_TOPICS = 8192;

    private final Set<Topic<?>> topics = new LinkedHashSet<>();
    private final Map<Topic<?>, BiPredicate<String, ?>> filters = new HashMap<>();

    /** Adds all of these, or if they are too many, none. */
    public void add(List<Topic<?>> more) {
        long count = topics.size()
                + more.stream()
                        .distinct()
                        .filter(topic -> !topics.contains(topic))
                        .count();
        if (count > MAX_TOPICS) {
            throw new IllegalArgumentException(count + " topics are too many for one bridge; pass at most " + MAX_TOPICS
                    + ", and the rest to another");
        }
        topics.addAll(more);
    }

    /** Adds a filter to those that the topic has. All must agree. */
    public <T> void filter(Topic<T> topic, BiPredicate<String, Message<T>> filter) {
        BiPredicate<String, Message<T>> earlier = filtersOf(topic);
        filters.put(topic, earlier == null ? filter : earlier.and(filter));
    }

    public Selection copy() {
        Selection copy = new Selection();
        copy.topics.addAll(topics);
        copy.filters.putAll(filters);
        return copy;
    }

    Set<Topic<?>> topics() {
        return Collections.unmodifiableSet(topics);
    }

    /** Returns the topic's filters as one that never throws, or null if it has none. One that throws has said no. */
    <T> @Nullable BiPredicate<String, Message<T>> filterOf(Topic<T> topic, Consumer<Throwable> report) {
        BiPredicate<String, Message<T>> filter = filtersOf(topic);
        if (filter == null) {
            return null;
        }
        return (peer, message) -> {
            try {
                return filter.test(peer, message);
            } catch (Throwable thrown) {
                report.accept(thrown);
                return false;
            }
        };
    }

    @SuppressWarnings("unchecked") // filter() pairs them by type
    private <T> @Nullable BiPredicate<String, Message<T>> filtersOf(Topic<T> topic) {
        return (BiPredicate<String, Message<T>>) filters.get(topic);
    }
}
