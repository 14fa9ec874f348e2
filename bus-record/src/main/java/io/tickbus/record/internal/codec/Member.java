package io.tickbus.record.internal.codec;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.tickbus.record.internal.tree.Fault;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;

/**
 * A field that is stored.
 *
 * @param names the name that it is written with, and then those that it had before
 */
record Member(List<String> names, Field field, Declared declared) {
    String name() {
        return names.get(0);
    }

    /** Returns the fields of a class and of its superclasses outside the JDK, but for those that it says to leave. */
    static List<Member> of(JavaType type, Shapes shapes) {
        List<Member> members = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        JsonIgnoreProperties ignoring = type.getRawClass().getAnnotation(JsonIgnoreProperties.class);
        List<String> ignored = ignoring == null ? List.of() : List.of(ignoring.value());
        for (Class<?> owner : Classes.lineage(type.getRawClass())) {
            for (Field field : Classes.isJdk(owner) ? List.<Field>of() : Classes.instanceFields(owner)) {
                List<String> names = namesOf(field);
                JsonIgnore ignore = field.getAnnotation(JsonIgnore.class);
                if (!Modifier.isTransient(field.getModifiers())
                        && (ignore == null || !ignore.value())
                        && !ignored.contains(names.get(0))) {
                    while (!taken.add(names.get(0))) {
                        names = List.of("super." + names.get(0));
                    }
                    members.add(new Member(names, field, declaredOf(field, type, shapes)));
                }
            }
        }
        return members;
    }

    private static List<String> namesOf(Field field) {
        JsonProperty property = field.getAnnotation(JsonProperty.class);
        JsonAlias aliases = field.getAnnotation(JsonAlias.class);
        String name = property == null || property.value().isEmpty() ? field.getName() : property.value();
        return Stream.concat(Stream.of(name), aliases == null ? Stream.empty() : Stream.of(aliases.value()))
                .toList();
    }

    private static Declared declaredOf(Field field, JavaType owner, Shapes shapes) {
        JavaType type = shapes.types.resolveMemberType(
                field.getGenericType(),
                owner.findSuperType(field.getDeclaringClass()).getBindings());
        if (field.getGenericType() == Object[].class && owner.isTypeOrSubTypeOf(Collection.class)) {
            // This is where a collection keeps its items, as Kotlin's ArrayDeque does.
            type = shapes.types.constructArrayType(shapes.argument(owner, Iterable.class, 0).type);
        }
        boolean erased = field.getType().isArray() && field.getType() != type.getRawClass();
        return erased ? new Declared(shapes, type, field.getType()) : shapes.declared(type);
    }

    /** Returns what is stored for this field, or null if it has been added since. */
    <V> @Nullable V find(Function<String, @Nullable V> stored) {
        for (String name : names) {
            V value = stored.apply(name);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    /** Throws if the stored fields are those of some other class, since reading would give nothing but zeros. */
    static void checkRelated(List<Member> members, Collection<String> stored, Class<?> type) {
        for (Member member : members) {
            if (!Collections.disjoint(stored, member.names)) {
                return;
            }
        }
        if (!members.isEmpty() && !stored.isEmpty()) {
            throw new Fault("none of its fields (" + Fault.cut(String.join(", ", stored)) + ") is known to "
                    + type.getName() + "; keep their names, or give the field that holds it a new one");
        }
    }
}
