package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.AbstractTypeResolver;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.module.SimpleModule;

/** Mends what Jackson makes of version 1: sets and maps keep their order, tables work, and singletons stay one. */
final class Repairs extends SimpleModule {
    private static final long serialVersionUID = 1;

    private final transient Shapes shapes;

    Repairs(Shapes shapes) {
        super("tickbus-repairs");
        this.shapes = shapes;
    }

    @Override
    public void setupModule(SetupContext context) {
        context.addAbstractTypeResolver(new InOrder());
        context.addDeserializerModifier(new Mender(shapes));
    }

    private static final class InOrder extends AbstractTypeResolver {
        @Override
        public @Nullable JavaType findTypeMapping(DeserializationConfig config, JavaType type) {
            Class<?> raw = type.getRawClass();
            Class<?> linked = raw == HashMap.class ? LinkedHashMap.class : LinkedHashSet.class;
            return raw == Set.class || raw == HashSet.class || raw == HashMap.class
                    ? config.getTypeFactory().constructSpecializedType(type, linked)
                    : null;
        }
    }

    private static final class Mender extends ValueDeserializerModifier {
        private static final long serialVersionUID = 1;

        private final transient Shapes shapes;

        Mender(Shapes shapes) {
            this.shapes = shapes;
        }

        @Override
        public ValueDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> deserializer) {
            if (Classes.isJdk(bean.getBeanClass())) {
                return deserializer;
            }
            Shape shape;
            try {
                shape = shapes.byFields(bean.getType());
            } catch (Fault notForVersionTwo) {
                return deserializer;
            }
            if (shape instanceof SingletonShape singleton) {
                return new Mended(deserializer, copy -> singleton.instance());
            }
            Gdx gdx = shape instanceof ClassShape object ? object.gdx : null;
            return gdx == null
                    ? deserializer
                    : new Mended(deserializer, value -> {
                        gdx.repair(value);
                        return value;
                    });
        }
    }

    private static final class Mended extends DelegatingDeserializer {
        private final UnaryOperator<Object> mend;

        Mended(ValueDeserializer<?> inner, UnaryOperator<Object> mend) {
            super(inner);
            this.mend = mend;
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> inner) {
            return new Mended(inner, mend);
        }

        @Override
        public Object deserialize(JsonParser in, DeserializationContext context) {
            return mend.apply(super.deserialize(in, context));
        }
    }
}
