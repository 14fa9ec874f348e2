package io.tickbus.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Field;
import io.tickbus.Topic;
import io.tickbus.harness.Kind;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A field that is declared twice is one field, whatever its kind. */
class FieldEqualityTest {
    private static final Map<String, BiFunction<Topic<Void>, String, Field<Void>>> KINDS = Map.of(
            "boolean", Topic::booleanField,
            "int", Topic::intField,
            "long", Topic::longField,
            "float", Topic::floatField,
            "double", Topic::doubleField,
            "enum", (topic, name) -> topic.enumField(name, Kind.class),
            "object", (topic, name) -> topic.objectField(name, String.class));

    static Set<String> kinds() {
        return KINDS.keySet();
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void fieldsAreEqualIfTheirTopicsAndNamesAre(String kind) {
        BiFunction<Topic<Void>, String, Field<Void>> declare = KINDS.get(kind);
        Topic<Void> topic = Topic.named("test.equality." + kind);
        Field<Void> field = declare.apply(topic, "one");

        assertThat(declare.apply(Topic.named(topic.name()), "one"))
                .isEqualTo(field)
                .hasSameHashCodeAs(field);
        assertThat(new HashSet<>(topic.fields())).contains(field);
        assertThat(declare.apply(topic, "two")).isNotEqualTo(field);
        assertThat(declare.apply(Topic.named(topic.name() + ".other"), "one")).isNotEqualTo(field);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void hashesDependOnNamesAloneSoThatHashMapsIterateAlikeInEveryRun(String kind) {
        Topic<Void> topic = Topic.named("test.hash." + kind);
        Topic<Void> later = Topic.named("test.hash.later." + kind);
        later.longField("before");

        assertThat(KINDS.get(kind).apply(topic, "one"))
                .hasSameHashCodeAs(KINDS.get(kind).apply(later, "one"));
        assertThat(topic.hashCode()).isEqualTo(Long.hashCode(topic.id()));
    }
}
