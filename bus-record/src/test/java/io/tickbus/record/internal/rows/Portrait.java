package io.tickbus.record.internal.rows;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.math.RandomXS128;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.IntSet;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.OrderedMap;
import com.badlogic.gdx.utils.OrderedSet;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The rule as text: an object's classes, values and order of iteration at every level, as a game sees them. It never
 * asks {@code equals}. Lists, sets and maps show only their kind, a table whose order rests on identity hashes is
 * sorted, and every key must be found again.
 */
final class Portrait {
    private Portrait() {}

    static String of(Object value) {
        if (value == null) {
            return "null";
        }
        String name = value.getClass().getName();
        if (value instanceof String text) {
            return "String" + text.chars().boxed().toList();
        } else if (value instanceof Character unit) {
            return "char " + (int) unit;
        } else if (value instanceof Float number) {
            return "float " + Float.floatToRawIntBits(number);
        } else if (value instanceof Double number) {
            return "double " + Double.doubleToRawLongBits(number);
        } else if (value instanceof Enum<?> constant) {
            return name + " " + constant.name();
        } else if (value instanceof Optional<?> optional) {
            return "Optional " + of(optional.orElse(null));
        } else if (value.getClass().isArray()) {
            return name
                    + IntStream.range(0, java.lang.reflect.Array.getLength(value))
                            .mapToObj(index -> of(java.lang.reflect.Array.get(value, index)))
                            .toList();
        } else if (name.startsWith("com.badlogic.gdx.utils.") || value instanceof RandomXS128) {
            return name + ofGdx(value);
        }
        String fields = fieldsOf(value);
        if (value instanceof Map<?, ?> map) {
            return fields + "Map" + table(map.keySet(), map::containsKey, map::get, !(map instanceof IdentityHashMap));
        } else if (value instanceof Set<?> set) {
            return fields + "Set" + table(set, set::contains, key -> "", true);
        } else if (value instanceof Collection<?> items) {
            return fields + (items instanceof List ? "List" : name) + all(items);
        }
        return name.startsWith("java.") ? name + " " + value : name + fields;
    }

    @SuppressWarnings("unchecked") // each table is asked only for its own keys
    private static String ofGdx(Object value) {
        if (value instanceof RandomXS128 random) {
            return random.getState(0) + " " + random.getState(1);
        } else if (value instanceof Array<?> array) {
            return array.ordered + array.items.getClass().getName() + all(new Array.ArrayIterator<>(array));
        } else if (value instanceof IntArray array) {
            return of(array.toArray());
        } else if (value instanceof IntSet set) {
            return set.size + of(set.iterator().toArray());
        } else if (value instanceof IntMap<?> map) {
            List<Integer> keys =
                    IntStream.of(map.keys().toArray().toArray()).boxed().toList();
            return map.size + table(keys, key -> map.containsKey((int) key), key -> map.get((int) key), true);
        } else if (value instanceof ObjectMap) {
            ObjectMap<Object, ?> map = (ObjectMap<Object, ?>) value;
            List<Object> keys = listOf(map.keys());
            return map.size + table(keys, map::containsKey, map::get, map instanceof OrderedMap || hashByValue(keys));
        } else if (value instanceof ObjectIntMap) {
            ObjectIntMap<Object> map = (ObjectIntMap<Object>) value;
            List<Object> keys = listOf(map.keys());
            return map.size + table(keys, map::containsKey, key -> map.get(key, -1), hashByValue(keys));
        } else if (value instanceof ObjectSet) {
            ObjectSet<Object> set = (ObjectSet<Object>) value;
            List<Object> keys = listOf(set);
            return set.size + table(keys, set::contains, key -> "", set instanceof OrderedSet || hashByValue(keys));
        }
        return value instanceof Iterable<?> items && !name(value).equals("ArrayMap") ? all(items) : fieldsOf(value);
    }

    private static String name(Object value) {
        return value.getClass().getSimpleName();
    }

    private static boolean hashByValue(List<Object> keys) {
        return keys.stream().allMatch(key -> key instanceof String || name(key).equals("Cell"));
    }

    private static List<Object> listOf(Iterable<?> items) {
        List<Object> list = new ArrayList<>();
        items.forEach(list::add);
        return list;
    }

    private static String all(Iterable<?> items) {
        return listOf(items).stream().map(Portrait::of).toList().toString();
    }

    private static String table(
            Iterable<?> keys, Function<Object, Boolean> has, Function<Object, Object> get, boolean inOrder) {
        List<String> entries = new ArrayList<>();
        for (Object key : listOf(keys)) {
            assertThat(has.apply(key)).as("the table finds its key").isTrue();
            entries.add(of(key) + "=" + of(get.apply(key)));
        }
        return (inOrder ? entries : entries.stream().sorted().toList()).toString();
    }

    private static String fieldsOf(Object value) {
        StringBuilder text = new StringBuilder();
        for (Class<?> type = value.getClass(); !type.getName().startsWith("java."); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                    field.setAccessible(true);
                    try {
                        text.append('{').append(field.getName()).append('=');
                        text.append(of(field.get(value))).append('}');
                    } catch (IllegalAccessException impossible) {
                        throw new LinkageError(field.toString(), impossible);
                    }
                }
            }
        }
        return text.toString();
    }
}
