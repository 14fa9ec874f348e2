package io.tickbus.internal.classes;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Topic;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClassTableTest {
    @Test
    void everyClassIsFoundAndNoOtherAsTheTableGrows() {
        List<Class<?>> types = new ArrayList<>();
        for (Class<?> type : List.of(int.class, long.class, byte.class, char.class, float.class, double.class)) {
            for (int dimensions = 1; dimensions <= 200; dimensions++) {
                type = type.arrayType();
                types.add(type);
            }
        }
        ClassTable table = new ClassTable();

        for (int i = 0; i < types.size(); i++) {
            assertThat(table.get(types.get(i))).isNull();
            table.put(types.get(i), topicFor(i));
        }

        for (int i = 0; i < types.size(); i++) {
            assertThat(table.get(types.get(i))).isSameAs(topicFor(i));
        }
    }

    private static Topic<?> topicFor(int place) {
        return place % 3 == 0 ? Ping.TOPIC : Pong.TOPIC;
    }
}
