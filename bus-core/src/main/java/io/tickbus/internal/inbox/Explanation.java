package io.tickbus.internal.inbox;

import io.tickbus.internal.route.Adapter;
import io.tickbus.internal.route.Reach;
import io.tickbus.internal.schema.Schema;
import io.tickbus.internal.util.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Says who would get a topic's messages, for a person who wonders why nothing happened. */
public final class Explanation {
    private static final int MAX_LISTED = 20;
    private static final int MAX_INBOXES = 20;

    private Explanation() {}

    public static String of(Schema<?> topic, Inboxes inboxes) {
        StringJoiner text = new StringJoiner("\n");
        text.add("topic " + Text.quote(topic.name())
                + (inboxes.hasSubscribers(topic.index()) ? ":" : " has no subscribers"));
        int concerned = 0;
        for (InboxCore core : inboxes.open()) {
            List<String> lines = linesOf(core, topic.index());
            if (!lines.isEmpty() && ++concerned <= MAX_INBOXES) {
                text.add("  " + core + ", backlog " + core.intake.backlog());
                lines.forEach(line -> text.add("    " + line));
            }
        }
        if (concerned > MAX_INBOXES) {
            text.add("  and " + (concerned - MAX_INBOXES) + " more inboxes");
        }
        return text.toString();
    }

    private static List<String> linesOf(InboxCore core, int topic) {
        List<String> lines = new ArrayList<>();
        if (!core.intake.takes(topic)) {
            return List.of("does not take it: the topic is not in its only(...)");
        }
        synchronized (core) {
            List<ScopedSubscriber> subscribers = subscribersOf(Objects.requireNonNull(core.root), topic);
            subscribers.sort((one, other) -> one == other ? 0 : one.precedes(other) ? -1 : 1);
            int listed = Math.min(subscribers.size(), MAX_LISTED);
            subscribers.subList(0, listed).forEach(subscriber -> lines.add(describe(subscriber)));
            Map<String, Integer> rest = new TreeMap<>();
            subscribers.subList(listed, subscribers.size()).forEach(each -> rest.merge(stateOf(each), 1, Integer::sum));
            if (!rest.isEmpty()) {
                StringJoiner sum = new StringJoiner(", ", "and " + (subscribers.size() - listed) + " more: ", "");
                rest.forEach((state, count) -> sum.add(count + " " + state));
                lines.add(sum.toString());
            }
        }
        return lines;
    }

    private static List<ScopedSubscriber> subscribersOf(ScopeNode root, int topic) {
        List<ScopedSubscriber> found = new ArrayList<>();
        for (ScopeNode scope = root; scope != null; scope = scope.nextWithin(root)) {
            for (ScopedSubscriber each = scope.newestSubscriber; each != null; each = each.older) {
                boolean takesMessages = each.reach() == Reach.TOPIC || each.reach() == Reach.ENTITY;
                if (takesMessages && (each.topicIndex() == topic || each.topicIndex() == Reach.ANY_TOPIC)) {
                    found.add(each);
                }
            }
        }
        return found;
    }

    private static String describe(ScopedSubscriber subscriber) {
        String scope = subscriber.scope.nearestName();
        return Text.classOf(Adapter.sourceOf(Objects.requireNonNull(subscriber.handler)))
                + (scope == null ? "" : ", scope " + Text.quote(scope))
                + ", priority " + subscriber.priority()
                + ", " + stateOf(subscriber)
                + (subscriber.reach() == Reach.ENTITY ? ", target " + subscriber.target() : ", any target")
                + (subscriber.topicIndex() == Reach.ANY_TOPIC ? ", every topic" : "");
    }

    private static String stateOf(ScopedSubscriber subscriber) {
        if (!subscriber.scope.listening) {
            return "disabled";
        }
        return subscriber.scope.pausedBy == null ? "active" : "paused";
    }
}
