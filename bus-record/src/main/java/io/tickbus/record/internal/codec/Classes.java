package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.util.ClassUtil;

/** What reflection can tell about a class, and how an object of it is made. */
final class Classes {
    private Classes() {}

    static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    /** Tells whether the type says too little for anything to be stored as just that. */
    static boolean isOpenEnded(Class<?> type) {
        return type == Object.class || Modifier.isAbstract(type.getModifiers());
    }

    /** Returns the class and its superclasses, short of {@code Object}. */
    static List<Class<?>> lineage(Class<?> type) {
        return Stream.<Class<?>>iterate(type, each -> each != null && each != Object.class, Class::getSuperclass)
                .toList();
    }

    static List<Field> instanceFields(Class<?> type) {
        return Arrays.stream(type.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .toList();
    }

    /** A game on the module path may have opened its package to either module, so both try. */
    static <M extends AccessibleObject & java.lang.reflect.Member> boolean tryOpen(M member) {
        if (!member.trySetAccessible()) {
            ClassUtil.checkAndFixAccess(member, true);
        }
        return member.trySetAccessible();
    }

    static <M extends AccessibleObject & java.lang.reflect.Member> M open(M member) {
        if (!tryOpen(member)) {
            Class<?> owner = member.getDeclaringClass();
            throw new Fault("the module of " + owner.getName() + " does not open it; add \"opens "
                    + owner.getPackageName() + " to io.tickbus.record, tools.jackson.databind\" there");
        }
        return member;
    }

    /** A call by reflection. */
    interface Call<T extends @Nullable Object> {
        T run() throws ReflectiveOperationException;
    }

    static <T extends @Nullable Object> T call(Call<T> call) {
        try {
            return call.run();
        } catch (InvocationTargetException thrown) {
            throw new Fault(
                    "its constructor or accessor threw " + Fault.cut(String.valueOf(thrown.getCause()))
                            + "; let it take the values that are stored",
                    thrown.getCause());
        } catch (ReflectiveOperationException failure) {
            throw Fault.of(failure);
        }
    }

    static @Nullable Object get(Field field, @Nullable Object owner) {
        return Classes.<@Nullable Object>call(() -> field.get(owner));
    }

    static void set(Field field, Object owner, @Nullable Object value) {
        try {
            field.set(owner, value);
        } catch (IllegalAccessException failure) {
            throw Fault.of(failure);
        }
    }

    static @Nullable Constructor<?> emptyConstructor(Class<?> type) {
        return Arrays.stream(type.getDeclaredConstructors())
                .filter(constructor -> constructor.getParameterCount() == 0)
                .findAny()
                .orElse(null);
    }

    /**
     * Returns a constructor that runs none of the class's code, by the JDK's own means for serialisers. Objenesis
     * wraps the same call, but it is an automatic module, which would break the {@code jlink} of every game.
     */
    static Constructor<?> blankConstructor(Class<?> type) {
        try {
            Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
            return (Constructor<?>) factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                    .invoke(
                            factory.getMethod("getReflectionFactory").invoke(null),
                            type,
                            Object.class.getConstructor());
        } catch (ReflectiveOperationException missing) {
            throw new Fault(
                    type.getName() + " has no constructor without arguments; give it one, or add the module"
                            + " jdk.unsupported to the runtime",
                    missing);
        }
    }

    /** Returns the one instance of a Kotlin {@code object} or companion, or of a Java class that is built like one. */
    static @Nullable Object singletonOf(Class<?> type) {
        boolean kotlin = Arrays.stream(type.getDeclaredAnnotations())
                .anyMatch(annotation -> annotation.annotationType().getName().equals("kotlin.Metadata"));
        // An object has no fields of its own but the hidden ones of its delegates.
        if (!instanceFields(type).stream().allMatch(field -> kotlin && field.isSynthetic())
                || !(isStateless(type)
                        || Arrays.stream(type.getDeclaredConstructors())
                                .allMatch(constructor ->
                                        constructor.isSynthetic() || Modifier.isPrivate(constructor.getModifiers())))) {
            return null;
        }
        Object own = constant(type, "INSTANCE", type);
        Class<?> outer = own == null && kotlin ? type.getDeclaringClass() : null;
        return outer == null ? own : constant(outer, type.getSimpleName(), type);
    }

    static boolean isStateless(Class<?> type) {
        return lineage(type).stream().allMatch(owner -> instanceFields(owner).isEmpty());
    }

    private static @Nullable Object constant(Class<?> owner, String name, Class<?> type) {
        for (Field field : owner.getDeclaredFields()) {
            int modifiers = field.getModifiers();
            if (field.getName().equals(name)
                    && field.getType() == type
                    && Modifier.isStatic(modifiers)
                    && Modifier.isFinal(modifiers)) {
                return get(open(field), null);
            }
        }
        return null;
    }
}
