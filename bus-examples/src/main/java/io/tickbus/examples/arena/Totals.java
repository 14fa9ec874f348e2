package io.tickbus.examples.arena;

import io.tickbus.BusStats;
import io.tickbus.BusStats.InboxStats;
import io.tickbus.BusStats.TopicStats;
import io.tickbus.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** Sets the bus's own figures against a count that a subscriber kept. */
record Totals(BusStats stats, ToLongFunction<Topic<?>> counted) {
    static long handledBy(InboxStats inbox) {
        return inbox.topics().stream().mapToLong(TopicStats::heard).sum();
    }

    long postedBy(InboxStats inbox) {
        return stats.topics().stream()
                .filter(topic -> senderOf(topic.topic()).equals(inbox.name()))
                .mapToLong(TopicStats::posted)
                .sum();
    }

    List<String> disagreements() {
        List<String> faults = new ArrayList<>();
        expect(
                faults,
                "posts by all subsystems",
                stats.inboxes().stream().mapToLong(this::postedBy).sum(),
                stats.posted());
        for (TopicStats topic : stats.topics()) {
            expect(faults, topic.topic().name() + " counted", counted.applyAsLong(topic.topic()), topic.posted());
        }
        for (InboxStats inbox : stats.inboxes()) {
            expect(faults, "taken by " + inbox.name(), inbox.taken(), stats.posted());
            expect(faults, "errors in " + inbox.name(), inbox.errors(), 0);
        }
        return faults;
    }

    /** A worker's topics start with its name. The main loop posts all others, timers included. */
    private String senderOf(Topic<?> topic) {
        return stats.inboxes().stream()
                .map(InboxStats::name)
                .filter(name -> topic.name().startsWith(name + "."))
                .findFirst()
                .orElse("gameplay");
    }

    private static void expect(List<String> faults, String what, long actual, long expected) {
        if (actual != expected) {
            faults.add(what + ": " + actual + ", not " + expected);
        }
    }
}
