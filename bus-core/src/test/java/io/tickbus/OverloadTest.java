package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.Javac;
import io.tickbus.harness.JdkTools;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program that was written before an event could be posted by itself still calls the methods that take a topic. */
class OverloadTest {
    private static final String GAME = """
            import io.tickbus.*;
            import java.util.*;
            import java.util.function.*;
            class Game {
                static <T> T any() { return null; }

                @SuppressWarnings({"rawtypes", "unchecked"})
                <T, U extends Topic<T>> void play(
                        Bus bus, Batch batch, Topic<T> typed, Topic<?> wild, Topic<? extends Number> bounded,
                        Topic raw, U variable, Topic<Object> ofObject, List<Topic<?>> topics) {
                    bus.post(typed);
                    bus.post(wild);
                    bus.post(raw);
                    bus.post(variable);
                    bus.post(null);
                    bus.post(any());
                    bus.post(Topic.named("inferred"));
                    batch.post(topics.isEmpty() ? typed : wild);
                    Draft<T> one = bus.begin(typed);
                    Draft<?> two = bus.begin(wild);
                    Draft<? extends Number> three = batch.begin(bounded);
                    Draft four = bus.begin(raw);
                    var five = bus.begin(variable);
                    Draft<Object> six = bus.<Object>begin(ofObject);
                    Draft<Object> seven = bus.begin(Topic.named("inferred"));
                    bus.begin(null).post();
                    topics.forEach(bus::post);
                    BiConsumer<Publisher, Topic<?>> unbound = Publisher::post;
                    BiConsumer<Topic<String>, String> withValue = bus::post;
                    Function<Topic<T>, Draft<T>> begin = bus::begin;
                    topics.stream().map(bus::begin).forEach(Draft::post);
                    BiFunction<String, Class<T>, Topic<T>> of = Topic::of;
                }
            }
            """;

    @TempDir
    Path output;

    @Test
    void everyWayOfPassingATopicStillPicksTheOverloadForTopics() {
        assertThat(Javac.compile(GAME, output)).isEmpty();

        assertThat(JdkTools.run(
                                "javap",
                                "-v",
                                "-p",
                                output.resolve("Game.class").toString())
                        .filter(line -> line.matches(".*io/tickbus/(Bus|Batch|Publisher)\\.(post|begin):.*")))
                .hasSizeGreaterThan(20)
                .allMatch(line -> line.contains(":(Lio/tickbus/Topic;"));
    }
}
