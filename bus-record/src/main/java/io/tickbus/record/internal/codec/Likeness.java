package io.tickbus.record.internal.codec;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Equality for objects that have been through bytes. A class's own {@code equals} decides. Arrays, and classes that
 * have no {@code equals}, go by their contents, as do the records and collections that hold them.
 */
public final class Likeness {
    private Likeness() {}

    /** It ends even if {@code original} has a cycle, since {@code decoded} is a tree. */
    public static boolean same(@Nullable Object original, @Nullable Object decoded) {
        if (original == null || decoded == null) {
            return original == decoded;
        } else if (original.equals(decoded)) {
            return true;
        } else if (original instanceof Map<?, ?> one && decoded instanceof Map<?, ?> other) {
            return sameInAnyOrder(one.entrySet(), other.entrySet());
        } else if (original instanceof Map.Entry<?, ?> one && decoded instanceof Map.Entry<?, ?> other) {
            return same(one.getKey(), other.getKey()) && same(one.getValue(), other.getValue());
        } else if (original instanceof Set<?> one && decoded instanceof Set<?> other) {
            return sameInAnyOrder(one, other);
        } else if (original instanceof List<?> one && decoded instanceof List<?> other) {
            return sameInOrder(one, other);
        } else if (original.getClass() != decoded.getClass()) {
            return false;
        } else if (original instanceof Collection<?> one) {
            return sameInOrder(one, (Collection<?>) decoded);
        } else if (original instanceof Optional<?> one) {
            return same(one.orElse(null), ((Optional<?>) decoded).orElse(null));
        }
        return original.getClass().isArray() ? sameElements(original, decoded) : sameFields(original, decoded);
    }

    private static boolean sameInOrder(Collection<?> original, Collection<?> decoded) {
        Iterator<?> others = decoded.iterator();
        return original.size() == decoded.size() && original.stream().allMatch(one -> same(one, others.next()));
    }

    private static boolean sameInAnyOrder(Collection<?> original, Collection<?> decoded) {
        List<Object> unmatched = new ArrayList<>(decoded);
        for (Object one : original) {
            int index = 0;
            while (index < unmatched.size() && !same(one, unmatched.get(index))) {
                index++;
            }
            if (index == unmatched.size()) {
                return false;
            }
            unmatched.remove(index);
        }
        return unmatched.isEmpty();
    }

    private static boolean sameElements(Object original, Object decoded) {
        int length = Array.getLength(original);
        boolean same = length == Array.getLength(decoded);
        for (int index = 0; same && index < length; index++) {
            same = same(Array.get(original, index), Array.get(decoded, index));
        }
        return same;
    }

    private static boolean sameFields(Object original, Object decoded) {
        try {
            Class<?> type = original.getClass();
            if (!type.isRecord() && type.getMethod("equals", Object.class).getDeclaringClass() != Object.class) {
                return false;
            }
            for (; type != null; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
                            && !(field.trySetAccessible() && same(field.get(original), field.get(decoded)))) {
                        return false;
                    }
                }
            }
            return true;
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("every class has equals, and the field was made accessible", impossible);
        }
    }
}
