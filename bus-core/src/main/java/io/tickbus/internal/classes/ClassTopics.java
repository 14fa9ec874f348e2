package io.tickbus.internal.classes;

import io.tickbus.Topic;
import io.tickbus.internal.schema.Schemas;
import io.tickbus.internal.util.Checks;
import io.tickbus.internal.util.Text;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The topic of each event class of this JVM. A class's first use, or its binding, fixes that topic for good. */
public final class ClassTopics {
    private static final ClassTable TOPICS = new ClassTable();
    /** By the name of the class, so that a reloaded copy of it finds the same topic. Guarded by this class's lock. */
    private static final Map<String, Topic<?>> BOUND = new HashMap<>();

    private ClassTopics() {}

    /** Initialises what a class's first post needs. If that post overflowed the stack in an initialiser, no later one could work. */
    public static void prepare() {
        Schemas.withId(0);
    }

    /** Returns the topic of a class that is in use, and otherwise null. It takes no lock and allocates nothing. */
    public static @Nullable Topic<?> known(Class<?> type) {
        return TOPICS.get(type);
    }

    /** Returns the topic of a class, which it declares if this is the class's first use. */
    public static Topic<?> of(Class<?> type) {
        Topic<?> topic = known(Checks.given(type, "type"));
        if (topic != null) {
            return topic;
        }
        Class<?> event = EventTypes.concrete(type);
        // The class may bind itself in a constant. Its initialiser is the game's code, so it runs outside the lock.
        Topic.declare(event);
        return declare(type, event);
    }

    private static synchronized Topic<?> declare(Class<?> type, Class<?> event) {
        Topic<?> topic = TOPICS.get(event);
        if (topic == null) {
            Topic<?> bound = BOUND.get(event.getName());
            topic = Topic.of(bound == null ? ownNameOf(event) : bound.name(), event);
            TOPICS.put(event, topic);
        }
        if (TOPICS.get(type) == null) {
            TOPICS.put(type, topic); // a primitive class, or that of an enum constant with a body
        }
        return topic;
    }

    private static String ownNameOf(Class<?> event) {
        if (event.getName().length() > Checks.MAX_NAME_LENGTH) {
            throw new IllegalArgumentException("the name of class " + Text.of(event.getName()) + " has over "
                    + Checks.MAX_NAME_LENGTH + " characters; give it a shorter one with Topic.bind");
        }
        return event.getName();
    }

    /** Makes the value topic of this name the topic of a class. */
    public static synchronized Topic<?> bind(String name, Class<?> type) {
        Checks.name(name, "topic name");
        Class<?> event = EventTypes.concrete(Checks.given(type, "type"));
        Topic<?> earlier = TOPICS.get(event);
        if (earlier != null && !earlier.name().equals(name)) {
            String refusal = "class " + Text.of(event.getName()) + " cannot be bound to " + Text.quote(name);
            if (boundName(event) != null) {
                throw new IllegalArgumentException(
                        refusal + ", since it is bound to " + Text.quote(earlier.name()) + "; bind it to one name");
            }
            throw new IllegalStateException(refusal + ", since it is in use already; call Topic.bind before its first"
                    + " use by post, begin, on, Topic.of or Topic.family, or in a constant of the class itself");
        }
        Topic<?> topic = Topic.of(name, event);
        BOUND.put(event.getName(), topic);
        if (earlier == null) {
            TOPICS.put(event, topic);
        }
        return topic;
    }

    /** Returns the name that a class was bound to, or null. Asking is no use of the class. */
    public static synchronized @Nullable String boundName(Class<?> type) {
        Topic<?> bound = BOUND.get(type.getName());
        if (bound == null) {
            return null;
        }
        // Two obfuscated plugins may each have a class of this name, and each with a topic of its own.
        Topic<?> own = TOPICS.get(type);
        return (own == null ? bound : own).name();
    }

    /** Returns the topics of these types' classes, each once. If a type is refused, no topic is declared. */
    public static Topic<?>[] family(Class<?>... types) {
        Set<Class<?>> members = new LinkedHashSet<>();
        for (Class<?> type : Checks.given(types, "types")) {
            members.addAll(EventTypes.membersOf(Checks.given(type, "type")));
        }
        Set<Topic<?>> topics = new LinkedHashSet<>();
        for (Class<?> member : members) {
            topics.add(of(member));
        }
        return topics.toArray(new Topic<?>[0]);
    }
}
