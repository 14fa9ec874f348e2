package io.tickbus.internal.schema;

import io.tickbus.internal.util.Checks;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** A class that a topic refers to without pinning its loader. A reloaded copy of it counts as the same type. */
public final class WeakType {
    private final String name;
    private final WeakReference<Class<?>> type;

    public WeakType(Class<?> type) {
        if (Checks.given(type, "type").isPrimitive()) {
            throw new IllegalArgumentException(
                    "type " + type + " is primitive; use a field of that kind, or its wrapper class");
        }
        this.name = type.getName();
        this.type = new WeakReference<>(type);
    }

    String name() {
        return name;
    }

    /** Returns the class, or {@code Object} once it has been unloaded. */
    public Class<?> get() {
        Class<?> loaded = type.get();
        return loaded == null ? Object.class : loaded;
    }

    boolean isInstance(Object value) {
        Class<?> loaded = type.get();
        return (loaded != null && loaded.isInstance(value)) || isNamedBy(value.getClass());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WeakType that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    private boolean isNamedBy(@Nullable Class<?> candidate) {
        if (candidate == null) {
            return false;
        }
        if (candidate.getName().equals(name) || isNamedBy(candidate.getSuperclass())) {
            return true;
        }
        for (Class<?> implemented : candidate.getInterfaces()) {
            if (isNamedBy(implemented)) {
                return true;
            }
        }
        return false;
    }
}
