package io.tickbus.record.internal.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.tickbus.record.harness.Bytes;
import io.tickbus.record.harness.Topics.Element;
import io.tickbus.record.harness.Topics.Loot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.module.SimpleModule;

/** What both versions of the format do, and what Jackson's annotations and modules did before there were Codecs. */
@SuppressWarnings({"ArrayRecordComponent", "UnusedVariable"}) // what games carry, and only reflection reads
@ParameterizedClass
@ValueSource(ints = {1, 2})
public class ObjectsTest {

    private static final AtomicBoolean INITIALISED = new AtomicBoolean();
    private static final String STRANGER = ObjectsTest.class.getName() + "$Stranger";

    @Parameter
    int version;

    private ObjectCodec objects() {
        return (version == 1 ? Trips.FIRST : Trips.LATEST).objects();
    }

    record Route(int[] cells, Map<Element, List<Loot>> drops, Optional<UUID> owner, Instant made) {}

    record Loose(Object anything) {}

    record Signal() {}

    record Named(Class<?> type) {}

    record Keyed(Map<Class<?>, Integer> types) {}

    record Open(@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) Base base) {}

    record Tags(Set<String> tags) {}

    enum Shown {
        ONE;

        @Override
        public String toString() {
            return "uno";
        }
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
    @JsonSubTypes(@JsonSubTypes.Type(value = Circle.class, name = "circle"))
    sealed interface Shape {}

    record Circle(float radius) implements Shape {}

    static class Base {
        private int hidden;
        private transient int cache;
        Base next;

        static Base of(int hidden) {
            Base base = new Base();
            base.hidden = hidden;
            base.cache = 1;
            return base;
        }

        public int getDerived() {
            throw new AssertionError("getters are not called");
        }
    }

    static final class Derived extends Base {}

    static final class Stranger extends Base {
        static {
            INITIALISED.set(true);
        }
    }

    /** Jackson cannot make one by itself. */
    static final class Handle {
        final int id;

        Handle(int id, boolean unused) {
            this.id = id;
        }
    }

    /** Listed in META-INF/services. */
    public static final class HandleModule extends SimpleModule {
        private static final long serialVersionUID = 1;

        public HandleModule() {
            addSerializer(Handle.class, new ValueSerializer<>() {
                @Override
                public void serialize(Handle handle, JsonGenerator out, SerializationContext context) {
                    out.writeNumber(handle.id);
                }
            });
            addDeserializer(Handle.class, new ValueDeserializer<>() {
                @Override
                public Handle deserialize(JsonParser in, DeserializationContext context) {
                    return new Handle(in.getIntValue(), true);
                }
            });
        }
    }

    static Stream<Arguments> storable() {
        Loot loot = new Loot("gold", 3, List.of(Element.AIR));
        Route route = new Route(
                new int[] {1, 2}, Map.of(Element.FIRE, List.of(loot)), Optional.of(new UUID(1, 2)), Instant.EPOCH);
        return Stream.of(
                Arguments.of(route, Route.class),
                Arguments.of(Base.of(7), Base.class),
                Arguments.of(new Circle(2), Shape.class),
                Arguments.of(new Handle(4, true), Handle.class),
                Arguments.of(new Signal(), Signal.class),
                Arguments.of(Shown.ONE, Shown.class),
                Arguments.of(5L, Long.class),
                Arguments.of('x', Character.class),
                Arguments.of(Float.NaN, Float.class),
                Arguments.of(new double[] {-0.0, 1}, double[].class),
                Arguments.of(List.of("a", "b"), List.class));
    }

    @ParameterizedTest
    @MethodSource("storable")
    void anObjectComesBackEqual(Object value, Class<?> type) throws CodecException {
        Object back = decode(objects().encode(value, type, "it"), type);

        assertThat(back)
                .usingRecursiveComparison()
                .ignoringFields("cache")
                .withComparatorForType(Float::compare, Float.class)
                .isEqualTo(value);
    }

    static Stream<Arguments> unstorable() {
        Base cycle = Base.of(1);
        cycle.next = cycle;
        return Stream.of(
                Arguments.of(new ArrayList<>(List.of(new Circle(1))), List.class),
                Arguments.of(new Loose(new Circle(1)), Loose.class),
                Arguments.of(new Derived(), Base.class),
                Arguments.of(cycle, Base.class),
                Arguments.of(new Named(String.class), Named.class),
                Arguments.of((Runnable) () -> {}, Runnable.class),
                Arguments.of(new Object(), Object.class));
    }

    @ParameterizedTest
    @MethodSource("unstorable")
    void anObjectThatWouldNotIsRefusedWhenWritten(Object value, Class<?> type) {
        assertThatThrownBy(() -> objects().encode(value, type, "field \"f\""))
                .isInstanceOf(CodecException.class)
                .hasMessageStartingWith("field \"f\" holds a ");
    }

    @Test
    void aLongInALooseFieldIsNeverReadAsAnInteger() throws CodecException {
        if (version == 1) {
            assertThatThrownBy(() -> objects().encode(new Loose(5L), Loose.class, "it"))
                    .hasMessageContaining("version 1");
        } else {
            Trips.LATEST.comesBack(new Loose(5L));
        }
    }

    @Test
    void enumsAreWrittenByName() throws CodecException {
        assertThat(objects().encode(Shown.ONE, Shown.class, "it"))
                .isEqualTo((version == 1 ? new Bytes() : new Bytes().raw(0xd8, 39))
                        .raw(text("ONE"))
                        .toArray());
    }

    @Test
    void bytesCannotNameAClass() throws CodecException {
        byte[] typed = map("@class", text(STRANGER));
        byte[] typedBase = new Bytes()
                .raw(0xa2)
                .raw(text("@class"))
                .raw(text(STRANGER))
                .raw(text("hidden"))
                .raw(1)
                .toArray();

        assertThatThrownBy(() -> decodeByJackson(map("type", text(STRANGER)), Named.class))
                .hasMessageContaining("never read");
        assertThatThrownBy(() -> decodeByJackson(map("types", map(STRANGER, new byte[] {1})), Keyed.class))
                .hasMessageContaining("never read");
        assertThatThrownBy(() -> decodeByJackson(map("base", typed), Open.class))
                .hasMessageContaining("denied");
        assertThatThrownBy(() -> decodeByJackson(map("@type", text(STRANGER)), Shape.class))
                .hasMessageContaining("type id");
        assertThat(decodeByJackson(typed, Object.class)).isEqualTo(Map.of("@class", STRANGER));
        assertThat(decode(typedBase, Base.class)).isExactlyInstanceOf(Base.class);
        for (String name : List.of(STRANGER, "Stranger", "Stranger[]", STRANGER + "[]")) {
            byte[] named = new Bytes()
                    .raw(0xd9, 0x74, 0x63, 0x82)
                    .raw(text(name))
                    .raw(0xa0)
                    .toArray();
            assertThatThrownBy(() -> Trips.LATEST.read(named, Base.class)).hasMessageContaining("not a known subtype");
            assertThatThrownBy(() -> Trips.LATEST.read(named, Object.class))
                    .hasMessageContaining("not a known subtype");
        }
        assertThat(INITIALISED).isFalse();
    }

    /** Version 2 reaches Jackson through embedded bytes. */
    private Object decodeByJackson(byte[] cbor, Class<?> type) throws CodecException {
        return decode(
                version == 1
                        ? cbor
                        : new Bytes().raw(0xd8, 24, 0x58, cbor.length).raw(cbor).toArray(),
                type);
    }

    @Test
    void nothingIsConverted() {
        assertThatThrownBy(() -> decode(map("count", text("3")), Loot.class)).hasMessageContaining("count");
        assertThatThrownBy(() -> decode(map("name", new byte[] {3}), Loot.class))
                .hasMessageContaining("name");
    }

    @Test
    void theHashIgnoresTheOrderOfASetButNotItsContents() throws CodecException {
        assertThat(hash("a", "b")).isEqualTo(hash("b", "a")).isNotEqualTo(hash("a", "c"));
    }

    private long hash(String... tags) throws CodecException {
        return objects().hash(new Tags(new LinkedHashSet<>(List.of(tags))), Tags.class, "it");
    }

    private Object decode(byte[] cbor, Class<?> type) throws CodecException {
        return objects().decode(cbor, 0, cbor.length, type, "it");
    }

    private static byte[] text(String text) {
        Bytes head = text.length() < 24 ? new Bytes().raw(0x60 + text.length()) : new Bytes().raw(0x78, text.length());
        return head.raw(text.getBytes(UTF_8)).toArray();
    }

    private static byte[] map(String key, byte[] value) {
        return new Bytes().raw(0xa1).raw(text(key)).raw(value).toArray();
    }
}
