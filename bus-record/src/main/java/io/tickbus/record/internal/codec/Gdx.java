package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A collection of libGDX, which is known by its package and its fields, since this module does not depend on it. These
 * are not {@code Collection}s, and their fields show their storage: room to grow, and places that hashes chose.
 */
interface Gdx extends Contents {
    String PACKAGE = "com.badlogic.gdx.utils";

    /** Checks an object whose fields have been set from the bytes of either version, and makes it work in this JVM. */
    void repair(Object value);

    /** Returns null for a class that is not one of libGDX's arrays or hash tables, nor extends one. */
    static @Nullable Gdx of(Class<?> type, List<Member> members) {
        Map<String, Member> own = new HashMap<>();
        for (Member member : members) {
            if (isOwn(member.field())) {
                own.put(member.field().getName(), member);
            }
        }
        if (own.containsKey("keyTable")) {
            return new GdxTable(type, own);
        }
        Member items = own.get("items");
        Member size = own.get("size");
        return items != null && size != null && items.field().getType().isArray()
                ? new GdxArray(items, size.field())
                : null;
    }

    static boolean isOwn(Field field) {
        return field.getDeclaringClass().getPackageName().equals(PACKAGE);
    }

    static Object copyOf(Object array, int length) {
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        return copy;
    }

    static Fault broken(Object value) {
        return new Fault("the bytes are malformed: they do not make a sound "
                + value.getClass().getName());
    }
}
