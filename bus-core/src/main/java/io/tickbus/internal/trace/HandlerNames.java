package io.tickbus.internal.trace;

import io.tickbus.internal.deliver.Adapter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the classes of handlers by name. A number is cheaper to store than a reference, and pins nothing. */
final class HandlerNames {
    static final int NONE = -1;

    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> names = new ArrayList<>();

    synchronized int numberOf(Object handler) {
        String name = Adapter.sourceOf(handler).getClass().getName();
        Integer number = numbers.get(name);
        if (number == null) {
            number = names.size();
            names.add(name);
            numbers.put(name, number);
        }
        return number;
    }

    synchronized @Nullable String nameOf(int number) {
        return number == NONE ? null : names.get(number);
    }
}
