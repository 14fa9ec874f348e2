package io.tickbus.internal.classes;

import io.tickbus.Topic;
import io.tickbus.internal.util.Text;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Tells a person who asks about a topic where else the events that they expect there may have gone. */
public final class ClassHints {
    private static final int MAX_HINTS = 20;

    private ClassHints() {}

    /** Returns whole lines, each after a line break, or nothing if no event class has to do with the topic. */
    public static String about(Topic<?> topic) {
        Class<?> type = typeOf(topic);
        Topic<?> ofType = ClassTopics.known(type);
        if (ofType == null) {
            return "";
        }
        if (ofType != topic) {
            return "\n  note: post(event) and on(type) use topic " + Text.quote(ofType.name())
                    + " for this class; to make the two one topic, declare this one with Topic.bind";
        }
        List<String> hints = new ArrayList<>();
        if (isOpen(type)) {
            hints.add("on(" + Text.of(type.getName()) + ") does not hear subclasses; name each, or seal the class");
        }
        for (Topic<?> other : Topic.all()) {
            Class<?> otherType = typeOf(other);
            if (other == topic || hints.size() == MAX_HINTS) {
                continue;
            }
            String name = Text.quote(other.name());
            if (ClassTopics.known(otherType) == topic) {
                hints.add("topic " + name + " carries this class too; to make the two one topic, use Topic.bind");
            } else if (ClassTopics.known(otherType) == other) {
                if (type.isAssignableFrom(otherType) && isOpen(type)) {
                    hints.add("a subclass has its own topic, " + name);
                } else if (otherType.isAssignableFrom(type) && isOpen(otherType)) {
                    hints.add("on(" + Text.of(otherType.getName()) + ") does not hear this subclass; subscribe to it"
                            + " by itself, or seal that class");
                }
            }
        }
        return hints.isEmpty() ? "" : "\n  note: " + String.join("\n  note: ", hints);
    }

    /** {@code Object} is no event class, so it stands for no value here. */
    private static Class<?> typeOf(Topic<?> topic) {
        return topic.valueType().isPresent() ? topic.valueType().get() : Object.class;
    }

    private static boolean isOpen(Class<?> type) {
        return !Modifier.isFinal(type.getModifiers()) && !type.isEnum() && EventTypes.permittedBy(type) == null;
    }
}
