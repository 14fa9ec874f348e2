package io.tickbus.internal.scope;

import io.tickbus.internal.deliver.Adapter;
import io.tickbus.internal.route.Reach;
import io.tickbus.internal.schema.Schema;
import io.tickbus.internal.util.Text;
import java.util.ArrayList;
import java.util.Arrays;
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

    public static String of(Schema<?> topic, ScopeTree[] inboxes) {
        StringJoiner text = new StringJoiner("\n");
        text.add("topic " + Text.quote(topic.name())
                + (Arrays.stream(inboxes).anyMatch(inbox -> inbox.hasSubscribers(topic.index()))
                        ? ":"
                        : " has no subscribers"));
        int concerned = 0;
        for (ScopeTree tree : inboxes) {
            List<String> lines = linesOf(tree, topic.index());
            if (!lines.isEmpty() && ++concerned <= MAX_INBOXES) {
                text.add("  " + tree + ", backlog " + tree.source.backlog());
                lines.forEach(line -> text.add("    " + line));
            }
        }
        if (concerned > MAX_INBOXES) {
            text.add("  and " + (concerned - MAX_INBOXES) + " more inboxes");
        }
        return text.toString();
    }

    private static List<String> linesOf(ScopeTree tree, int topic) {
        List<String> lines = new ArrayList<>();
        if (!tree.source.takes(topic)) {
            return List.of("does not take it: the topic is not in its only(...)");
        }
        synchronized (tree) {
            List<ScopedSubscriber> subscribers = subscribersOf(Objects.requireNonNull(tree.root), topic);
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
                boolean goesByTopic = each.reach() != Reach.UNHEARD && each.reach() != Reach.AFTER_DRAIN;
                if (goesByTopic && (each.topicIndex() == topic || each.topicIndex() == Reach.ANY_TOPIC)) {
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
                + (subscriber.topicIndex() == Reach.ANY_TOPIC ? ", every topic" : "")
                + (subscriber.reach() == Reach.FORGETS ? ", forgets only" : "");
    }

    private static String stateOf(ScopedSubscriber subscriber) {
        if (!subscriber.scope.isListening()) {
            return "disabled";
        }
        return subscriber.scope.pausedBy() == null ? "active" : "paused";
    }
}
