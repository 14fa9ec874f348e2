package io.tickbus.record.internal.codec;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import io.tickbus.record.internal.tree.Budget;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URL;
import java.util.List;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DatabindContext;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.cfg.MapperBuilder;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.jsontype.PolymorphicTypeValidator;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.type.LogicalType;
import tools.jackson.dataformat.cbor.CBORMapper;

/** How Jackson is set up: fields by name, nothing converted, and no class that the bytes name. */
final class Cbor {
    /** Reading one of these would load a class, or look up a host, that the bytes name. */
    private static final List<Class<?>> FORBIDDEN =
            List.of(Class.class, JavaType.class, InetAddress.class, InetSocketAddress.class, URL.class);

    private Cbor() {}

    /** Tells whether the game has listed any Jackson modules. If not, most games never need a mapper. */
    static boolean hasModules() {
        return !MapperBuilder.findModules().isEmpty();
    }

    static ObjectMapper newMapper(JacksonModule repairs) {
        return CBORMapper.builder(Budget.newFactory(Budget.MAX_DEPTH, Budget.MAX_TOKENS))
                .changeDefaultVisibility(visible -> visible.withFieldVisibility(Visibility.ANY)
                        .withGetterVisibility(Visibility.NONE)
                        .withIsGetterVisibility(Visibility.NONE)
                        .withSetterVisibility(Visibility.NONE))
                .enable(MapperFeature.ALLOW_FINAL_FIELDS_AS_MUTATORS, MapperFeature.PROPAGATE_TRANSIENT_MARKER)
                .enable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .disable(EnumFeature.WRITE_ENUMS_USING_TO_STRING, EnumFeature.READ_ENUMS_USING_TO_STRING)
                .enable(EnumFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL, EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES, DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .withCoercionConfig(
                        LogicalType.Textual,
                        text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
                .withCoercionConfig(
                        LogicalType.Float, real -> real.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail))
                .findAndAddModules()
                .polymorphicTypeValidator(new NoClassNames())
                .addModule(new SimpleModule("tickbus").setDeserializerModifier(new NoForbiddenTypes()))
                .addModule(repairs)
                .build();
    }

    /** Refuses {@code @JsonTypeInfo} by class name. Subtypes that the game lists by name do not come here. */
    private static final class NoClassNames extends PolymorphicTypeValidator.Base {
        private static final long serialVersionUID = 1;

        @Override
        public Validity validateBaseType(DatabindContext context, JavaType base) {
            return Validity.DENIED;
        }
    }

    private static final class NoForbiddenTypes extends ValueDeserializerModifier {
        private static final long serialVersionUID = 1;

        @Override
        public ValueDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> deserializer) {
            check(bean.getBeanClass());
            return deserializer;
        }

        @Override
        public KeyDeserializer modifyKeyDeserializer(
                DeserializationConfig config, JavaType type, KeyDeserializer deserializer) {
            check(type.getRawClass());
            return deserializer;
        }

        private static void check(Class<?> type) {
            if (FORBIDDEN.stream().anyMatch(forbidden -> forbidden.isAssignableFrom(type))) {
                throw new IllegalArgumentException("a " + type.getName() + " is never read from bytes");
            }
        }
    }
}
