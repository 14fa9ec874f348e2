package io.tickbus;

import io.tickbus.internal.monitor.StatsReport;
import io.tickbus.internal.util.Text;
import java.util.List;
import java.util.stream.Collectors;

/**
 * An unchanging snapshot from {@link Bus#stats}. The counters are read one after another while the bus runs, so they
 * agree exactly only when it is at rest. Counts run from when the bus was built, or the inbox opened.
 */
public final class BusStats {
    private final long posted;
    private final long refused;
    private final int ringSize;
    private final int growths;
    private final List<InboxStats> inboxes;
    private final List<TopicStats> topics;

    BusStats(long posted, long refused, int ringSize, int growths, List<InboxStats> inboxes, List<TopicStats> topics) {
        this.posted = posted;
        this.refused = refused;
        this.ringSize = ringSize;
        this.growths = growths;
        this.inboxes = inboxes;
        this.topics = topics;
    }

    /** Returns the messages put on the bus. A batched one counts when it is flushed, and a timer's when it fires. */
    public long posted() {
        return posted;
    }

    /** Returns the calls that found the bus full, and so returned false or threw {@link BusFullException}. */
    public long refused() {
        return refused;
    }

    /** Returns the slots of the current ring. */
    public int ringSize() {
        return ringSize;
    }

    /** Returns how often the ring has doubled. */
    public int growths() {
        return growths;
    }

    /** Returns the open inboxes and workers, in the order opened. */
    public List<InboxStats> inboxes() {
        return inboxes;
    }

    /**
     * Returns the topics that were posted, summed over all inboxes, the costliest first. It is empty unless the bus is
     * {@linkplain Bus.Builder#profiling profiling}.
     */
    public List<TopicStats> topics() {
        return topics;
    }

    /** Returns those of {@link #topics} that no subscription to the topic or to a target has heard yet. */
    public List<Topic<?>> unheard() {
        return topics.stream()
                .filter(row -> row.wanted == 0)
                .<Topic<?>>map(TopicStats::topic)
                .collect(Collectors.toUnmodifiableList());
    }

    /** Returns everything here as tables for a person to read. Their layout may change. */
    @Override
    public String toString() {
        return StatsReport.of(this);
    }

    /** The counters of one inbox or worker. */
    public static final class InboxStats {
        private final String name;
        private final long backlog;
        private final long peakBacklog;
        private final long taken;
        private final long errors;
        private final List<TopicStats> topics;

        InboxStats(String name, long backlog, long peakBacklog, long taken, long errors, List<TopicStats> topics) {
            this.name = name;
            this.backlog = backlog;
            this.peakBacklog = peakBacklog;
            this.taken = taken;
            this.errors = errors;
            this.topics = topics;
        }

        /** Returns the name that it was opened with. */
        public String name() {
            return name;
        }

        /** Returns the messages that it has yet to take, wanted or not. */
        public long backlog() {
            return backlog;
        }

        /** Returns the largest backlog that a drain has found, or the present one. A capacity above it avoids growth. */
        public long peakBacklog() {
            return peakBacklog;
        }

        /** Returns the messages that it has taken, wanted or not. */
        public long taken() {
            return taken;
        }

        /** Returns how often its handlers and {@code afterDrain} actions have thrown. */
        public long errors() {
            return errors;
        }

        /** Returns the topics that it has taken, the costliest first. It is empty unless the bus is profiling. */
        public List<TopicStats> topics() {
            return topics;
        }

        @Override
        public String toString() {
            return Text.of(name) + ": backlog " + backlog + ", peak " + peakBacklog + ", taken " + taken + ", errors "
                    + errors;
        }
    }

    /** The profile of one topic, in one inbox or in all of them. */
    public static final class TopicStats {
        private final Topic<?> topic;
        private final long posted;
        private final long taken;
        private final long heard;
        private final long wanted;
        private final long handlerNanos;

        TopicStats(Topic<?> topic, long posted, long taken, long heard, long wanted, long handlerNanos) {
            this.topic = topic;
            this.posted = posted;
            this.taken = taken;
            this.heard = heard;
            this.wanted = wanted;
            this.handlerNanos = handlerNanos;
        }

        /** Returns the topic that was counted. */
        public Topic<?> topic() {
            return topic;
        }

        /** Returns its messages put on the bus. */
        public long posted() {
            return posted;
        }

        /** Returns its messages taken, wanted or not, once for each inbox. */
        public long taken() {
            return taken;
        }

        /** Returns how many of those {@link #taken} reached at least one handler. */
        public long heard() {
            return heard;
        }

        /** Returns the wall-clock time spent in its handlers. */
        public long handlerNanos() {
            return handlerNanos;
        }

        @Override
        public String toString() {
            return topic + ": posted " + posted + ", taken " + taken + ", heard " + heard + ", " + handlerNanos + " ns";
        }
    }
}
