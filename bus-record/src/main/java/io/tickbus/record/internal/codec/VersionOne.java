package io.tickbus.record.internal.codec;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JacksonSerializable;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.ser.std.ToStringSerializerBase;
import tools.jackson.databind.util.ClassUtil;

/** Objects as Jackson's data binding writes them, which is all of version 1. The game's rules play no part here. */
final class VersionOne {
    /** These are followed without Jackson, on a class and on its fields. */
    private static final Set<Class<?>> OF_CLASSES =
            Set.of(JsonTypeInfo.class, JsonSubTypes.class, JsonTypeName.class, JsonIgnoreProperties.class);

    private static final Set<Class<?>> OF_FIELDS = Set.of(JsonProperty.class, JsonAlias.class, JsonIgnore.class);

    private final Shapes shapes;
    private final boolean hasModules = Cbor.hasModules();
    private volatile @Nullable ObjectMapper mapper;

    VersionOne(Shapes shapes) {
        this.shapes = shapes;
    }

    private ObjectMapper mapper() {
        ObjectMapper made = mapper;
        if (made == null) {
            made = Cbor.newMapper(new Repairs(shapes));
            mapper = made;
        }
        return made;
    }

    void warmUp(JavaType type) {
        mapper().writerFor(type);
        mapper().readerFor(type);
    }

    byte[] write(Object value, JavaType type) {
        return mapper().writerFor(type).writeValueAsBytes(value);
    }

    @Nullable
    Object read(byte[] bytes, int offset, int length, JavaType type) {
        OldValueCheck check = new OldValueCheck(shapes, mapper(), false);
        byte[] pruned = check.prune(bytes, offset, length, type);
        if (pruned == null) {
            return mapper().readValue(bytes, offset, length, type);
        }
        try {
            return mapper().readValue(pruned, type);
        } catch (RuntimeException refusedNull) {
            // Version 1 does not say whether a list could hold null, and a constructor has just shown that one cannot.
            byte[] strictly = new OldValueCheck(shapes, mapper(), true).prune(bytes, offset, length, type);
            return mapper().readValue(Objects.requireNonNull(strictly), type);
        }
    }

    /** Tells whether the game has told Jackson how to write a class, in ways that only Jackson can follow. */
    boolean isJacksons(JavaType type) {
        Class<?> raw = type.getRawClass();
        List<Class<?>> family = new ArrayList<>(List.of(raw));
        family.addAll(ClassUtil.findRawSuperTypes(raw, null, false));
        return JacksonSerializable.class.isAssignableFrom(raw)
                || family.stream().anyMatch(VersionOne::isAnnotated)
                || (hasModules && isInModule(type, family));
    }

    private static boolean isAnnotated(Class<?> type) {
        if (Classes.isJdk(type)) {
            return false;
        }
        // What is put on a record's component lands on its accessor and its parameter as well.
        Set<Class<?>> ofMethods = type.isRecord() ? OF_FIELDS : Set.of();
        return hasOthers(Stream.of(type), OF_CLASSES)
                || hasOthers(Arrays.stream(type.getDeclaredFields()), OF_FIELDS)
                || hasOthers(Arrays.stream(type.getDeclaredMethods()), ofMethods)
                || hasOthers(Arrays.stream(type.getDeclaredConstructors()), Set.of())
                || hasOthers(
                        Arrays.stream(type.getDeclaredConstructors())
                                .flatMap(constructor -> Arrays.stream(constructor.getParameters())),
                        ofMethods);
    }

    private static boolean hasOthers(Stream<? extends AnnotatedElement> elements, Set<Class<?>> followed) {
        return elements.flatMap(element -> Arrays.stream(element.getDeclaredAnnotations()))
                .map(Annotation::annotationType)
                .anyMatch(type -> !followed.contains(type)
                        && Arrays.stream(type.getAnnotations())
                                .anyMatch(meta -> meta.annotationType()
                                        .getPackageName()
                                        .equals(JacksonAnnotation.class.getPackageName())));
    }

    private boolean isInModule(JavaType type, List<Class<?>> family) {
        if (family.stream().anyMatch(each -> mapper().serializationConfig().findMixInClassFor(each) != null)
                || !mapper().deserializationConfig().mapAbstractType(type).equals(type)) {
            return true;
        }
        try {
            ValueSerializer<?> serializer = mapper()._serializationContext().findValueSerializer(type);
            return serializer instanceof ToStringSerializerBase
                    || !serializer.getClass().getName().startsWith(ObjectMapper.class.getPackageName());
        } catch (RuntimeException unsuitable) {
            return false; // Jackson has nothing for it
        }
    }
}
