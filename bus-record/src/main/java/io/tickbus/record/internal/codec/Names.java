package io.tickbus.record.internal.codec;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeName;
import io.tickbus.internal.spi.Internals;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.util.ClassUtil;

/**
 * The names by which a few classes are told apart in the bytes. A class goes by the name that {@code Topic.bind} or
 * Jackson's annotations gave it, or else by its simple name, which grows where two would have the same.
 */
public final class Names {
    private static final Pattern OUTER = Pattern.compile("^.*\\$\\d*(?=.)");
    private final Map<Class<?>, String> names = new HashMap<>();
    private final Map<String, Class<?>> classes = new HashMap<>();

    /** Takes the name that each class was given by an annotation, or an empty one. */
    Names(Map<Class<?>, String> given) {
        Map<String, Set<Class<?>>> claims = new HashMap<>();
        given.forEach((type, name) -> candidates(type, name)
                .forEach(candidate -> claims.computeIfAbsent(candidate, any -> new HashSet<>())
                        .add(type)));
        claims.forEach((name, claimants) -> {
            // The JDK's names are the same for every game, so they do not give way.
            List<Class<?>> jdk = claimants.stream().filter(Classes::isJdk).toList();
            Collection<Class<?>> owners = jdk.isEmpty() ? claimants : jdk;
            if (owners.size() == 1) {
                classes.put(name, owners.iterator().next());
            }
        });
        given.forEach((type, name) -> candidates(type, name)
                .filter(candidate -> classes.get(candidate) == type)
                .findFirst()
                .ifPresent(candidate -> names.put(type, candidate)));
    }

    /** The first that is its own is written, and any that is its own is read. */
    private static Stream<String> candidates(Class<?> type, String given) {
        String full = type.getName();
        String nested = full.substring(full.lastIndexOf('.') + 1);
        String bound = Objects.requireNonNullElse(Internals.get().boundName(type), "");
        return Stream.of(bound, given, simple(nested), nested, full).filter(name -> !name.isEmpty());
    }

    /** Returns a class's own name from one that may start with its outer class's, as it does after a shrinker. */
    public static String simple(String nested) {
        return OUTER.matcher(nested).replaceFirst("");
    }

    /** Gathers what a declared type may hold: itself, what it permits or lists, theirs in turn, and the JDK's values. */
    static Names ofSubtypes(Class<?> declared, Rules rules) {
        Map<Class<?>, String> found = new HashMap<>();
        gather(declared, "", rules, found);
        Stream.of(ScalarShape.CLASSES, Conversions.CLASSES, Containers.QUEUES, WrapperShape.CLASSES)
                .flatMap(Collection::stream)
                .filter(declared::isAssignableFrom)
                .forEach(type -> found.putIfAbsent(type, type == WrapperShape.ENTRY ? "Entry" : ""));
        return new Names(found);
    }

    private static void gather(Class<?> type, String given, Rules rules, Map<Class<?>, String> found) {
        JsonTypeName own = type.getDeclaredAnnotation(JsonTypeName.class);
        if (found.putIfAbsent(type, given.isEmpty() && own != null ? own.value() : given) != null || type.isEnum()) {
            return;
        }
        List<Class<?>> lineage = new ArrayList<>(List.of(type));
        ClassUtil.findRawSuperTypes(type, null, false).forEach(lineage::add);
        for (Class<?> base : lineage) {
            JsonSubTypes annotation = base.getDeclaredAnnotation(JsonSubTypes.class);
            for (JsonSubTypes.Type entry : annotation == null ? new JsonSubTypes.Type[0] : annotation.value()) {
                if (entry.value() == type && !entry.name().isEmpty()) {
                    found.put(type, entry.name());
                } else if (type.isAssignableFrom(entry.value())) {
                    gather(entry.value(), entry.name(), rules, found);
                }
            }
        }
        for (Class<?> permitted : type.isSealed() ? type.getPermittedSubclasses() : new Class<?>[0]) {
            gather(permitted, "", rules, found);
        }
        rules.subtypes()
                .forEach((base, listed) -> listed.stream()
                        .filter(subtype -> base.isAssignableFrom(type) && type.isAssignableFrom(subtype))
                        .forEach(subtype -> gather(subtype, "", rules, found)));
    }

    Set<Class<?>> all() {
        return names.keySet();
    }

    @Nullable
    String nameOf(Class<?> type) {
        return names.get(type);
    }

    @Nullable
    Class<?> classOf(String name) {
        return classes.get(name);
    }
}
