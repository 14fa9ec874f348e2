package io.tickbus.internal.classes;

import io.tickbus.Field;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.internal.util.NotOnAndroid;
import io.tickbus.internal.util.Text;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which classes can be events, and which of them a type stands for. */
final class EventTypes {
    private EventTypes() {}

    /** Returns the class whose topic the instances of {@code type} go to, or throws if there can be none. */
    static Class<?> concrete(Class<?> type) {
        Class<?> event = checked(type);
        if (isAbstract(event)) {
            throw new IllegalArgumentException(describe(event) + " has no topic, since no event is of that very class;"
                    + " pass a class that you post, use Topic.family for a sealed type, or Topic.of(name, type) for"
                    + " one topic that carries them all");
        }
        return event;
    }

    /** Returns the concrete classes that a type stands for: itself and, if it is sealed, all that it permits. */
    static Set<Class<?>> membersOf(Class<?> type) {
        Set<Class<?>> members = new LinkedHashSet<>();
        collect(type, type, members, new LinkedHashSet<>());
        return members;
    }

    private static void collect(Class<?> root, Class<?> type, Set<Class<?>> members, Set<Class<?>> seen) {
        Class<?> event = checked(type);
        if (!seen.add(event)) {
            return; // it implements two interfaces of the family
        }
        Class<?>[] permitted = event.isEnum() ? null : permittedBy(event);
        if (!isAbstract(event)) {
            members.add(event);
        } else if (permitted == null) {
            throw new IllegalArgumentException(describe(event)
                    + (type == root ? "" : ", of the family of " + Text.of(root.getName()) + ",")
                    + whyUnlisted());
        }
        for (int i = 0; permitted != null && i < permitted.length; i++) {
            collect(root, permitted[i], members, seen);
        }
    }

    /** One of the library's own sealed types shows whether any can be listed here. */
    private static String whyUnlisted() {
        if (permittedBy(Field.class) == null) {
            return " cannot stand for its classes, since this platform cannot list those of a sealed type; name each"
                    + " class by itself. Android before 14 cannot, and a shrinker must keep PermittedSubclasses";
        }
        return " is not sealed, so its classes cannot be listed; seal it, or name each class by itself. Kotlin marks a"
                + " type as sealed only with JVM target 17, and a shrinker must keep PermittedSubclasses";
    }

    /** Returns null if the type is not sealed, or if the platform cannot tell. */
    static Class<?> @Nullable [] permittedBy(Class<?> type) {
        try {
            return permittedSubclasses(type);
        } catch (NoSuchMethodError beforeAndroid14) {
            return null;
        }
    }

    @NotOnAndroid
    private static Class<?> @Nullable [] permittedSubclasses(Class<?> type) {
        return type.getPermittedSubclasses();
    }

    /** Returns the class that counts for a type, after refusing those that are posted or awaited only by a slip. */
    private static Class<?> checked(Class<?> type) {
        Class<?> parent = type.getSuperclass();
        if (parent != null && parent.getSuperclass() == Enum.class) {
            return parent; // a constant with a body
        }
        String slip = slipOf(type);
        if (slip != null) {
            throw new IllegalArgumentException(Text.of(type.getName()) + " cannot be an event class: " + slip);
        }
        return MethodType.methodType(type).wrap().returnType();
    }

    private static @Nullable String slipOf(Class<?> type) {
        if (type == Class.class || isKotlinClass(type)) {
            return "a class was given for an event; post an instance, as in post(new Died())";
        }
        if (type == Topic.class) {
            return "a topic was given as an Object; give it the type Topic<?>, so that post(topic) is called";
        }
        if (Message.class.isAssignableFrom(type)) {
            return "a message is no event; post its value(), or pass it on with beginCopy(message).post()";
        }
        if (Field.class.isAssignableFrom(type)) {
            return "a field is no event; write begin(topic).set(field, value).post()";
        }
        if (type == Object.class) {
            return "it would not stand for its subclasses; use subscribeAll to hear everything, or a class of your own";
        }
        if (type == void.class || type == Void.class) {
            return "it has no instances; use a record with no components, or Topic.named";
        }
        if (type.isSynthetic() || type.isAnonymousClass() || Proxy.class.isAssignableFrom(type)) {
            return "no subscription can name a lambda, a proxy or an anonymous class; post an instance of a named"
                    + " class, such as a record that holds it";
        }
        return null;
    }

    /** What Kotlin's {@code Died::class} gives, without and with its library for reflection. */
    private static boolean isKotlinClass(Class<?> type) {
        return type.getName().equals("kotlin.jvm.internal.ClassReference")
                || type.getName().equals("kotlin.reflect.jvm.internal.KClassImpl");
    }

    /** The JVM calls arrays abstract, and enums with abstract methods too, but both have instances. */
    private static boolean isAbstract(Class<?> type) {
        return Modifier.isAbstract(type.getModifiers())
                && !type.isArray()
                && !type.isEnum()
                && (permittedBy(type) != null || !Leftovers.includes(type));
    }

    private static String describe(Class<?> abstractType) {
        return (abstractType.isInterface() ? "interface " : "abstract class ") + Text.of(abstractType.getName());
    }
}
