package io.tickbus.examples.arena.ui;

import io.tickbus.Draft;
import io.tickbus.Field;
import io.tickbus.Publisher;
import io.tickbus.Topic;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** A message as typed: {@code combat.damage to=7 amount=12.5}. */
record Command<T>(Topic<T> topic, @Nullable Long target, Map<Field<T>, Object> values) {
    private static final String TARGET = "to";

    /** @throws IllegalArgumentException with what to tell the typist */
    static Command<?> parse(String line) {
        List<String> words = List.of(line.strip().replaceAll("\\s*=\\s*", "=").split("\\s+"));
        String name = words.get(0);
        Optional<Topic<?>> topic = Topic.find(name);
        if (topic.isEmpty()) {
            throw unknown(
                    "topic",
                    name,
                    Stream.concat(Console.WORDS.stream(), Topic.all().stream().map(Topic::name)));
        }
        return parse(topic.get(), words.subList(1, words.size()));
    }

    void post(Publisher bus) {
        Draft<T> draft = bus.begin(topic);
        if (target != null) {
            draft = draft.to(target);
        }
        for (Map.Entry<Field<T>, Object> value : values.entrySet()) {
            draft = draft.setBoxed(value.getKey(), value.getValue());
        }
        draft.post();
    }

    private static <T> Command<T> parse(Topic<T> topic, List<String> settings) {
        if (topic.valueType().isPresent()) {
            throw new IllegalArgumentException(topic.name() + " carries an object, which cannot be typed");
        }
        Long target = null;
        Map<Field<T>, Object> values = new HashMap<>();
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            if (parts.length < 2) {
                throw new IllegalArgumentException("'" + setting + "' has no value; write name=value");
            }
            boolean repeated;
            if (parts[0].equals(TARGET)) {
                repeated = target != null;
                target = (Long) convert(TARGET, long.class, parts[1]);
            } else {
                Field<T> field = field(topic, parts[0]);
                repeated = values.put(field, convert(field.name(), field.type(), parts[1])) != null;
            }
            if (repeated) {
                throw new IllegalArgumentException(parts[0] + " is given twice; keep one");
            }
        }
        return new Command<>(topic, target, values);
    }

    private static <T> Field<T> field(Topic<T> topic, String name) {
        return topic.fields().stream()
                .filter(field -> field.name().equals(name))
                .findFirst()
                .orElseThrow(() -> unknown(
                        "field", name, Stream.concat(topic.fields().stream().map(Field::name), Stream.of(TARGET))));
    }

    private static Object convert(String name, Class<?> type, String text) {
        if (type.isEnum()) {
            return choose(name, text, type.getEnumConstants());
        }
        try {
            return switch (type.getName()) {
                case "boolean" -> choose(name, text, new Boolean[] {true, false});
                case "int" -> Integer.valueOf(text);
                case "long" -> Long.valueOf(text);
                case "float" -> finite(new BigDecimal(text).floatValue());
                case "double" -> finite(new BigDecimal(text).doubleValue());
                case "java.lang.String" -> text;
                default -> throw new IllegalArgumentException(name + " holds an object, which cannot be typed");
            };
        } catch (NumberFormatException e) {
            String example = type == int.class || type == long.class ? "7" : "12.5";
            throw new IllegalArgumentException(
                    "'" + text + "' does not fit " + name + " (" + type + "); try a number such as " + example, e);
        }
    }

    private static Number finite(Number number) {
        if (Double.isInfinite(number.doubleValue())) {
            throw new NumberFormatException("too large");
        }
        return number;
    }

    private static Object choose(String name, String text, Object[] choices) {
        return Arrays.stream(choices)
                .filter(choice -> choice.toString().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> unknown(name, text, Arrays.stream(choices).map(Object::toString)));
    }

    private static IllegalArgumentException unknown(String what, String typed, Stream<String> names) {
        String nearest = names.min(Comparator.comparingInt(name -> distance(typed, name)))
                .orElse("");
        return new IllegalArgumentException("no " + what + " '" + typed + "'; did you mean " + nearest + "?");
    }

    /** To the whole name or to its last part, so that {@code damage} finds {@code combat.damage}. */
    private static int distance(String typed, String name) {
        LevenshteinDistance edits = LevenshteinDistance.getDefaultInstance();
        String from = typed.toLowerCase(Locale.ROOT);
        String to = name.toLowerCase(Locale.ROOT);
        return Math.min(edits.apply(from, to), edits.apply(from, to.substring(to.lastIndexOf('.') + 1)));
    }
}
