package io.tickbus.harness;

import io.tickbus.Draft;
import io.tickbus.IntField;
import io.tickbus.ObjectField;
import io.tickbus.Publisher;
import io.tickbus.Scope;
import io.tickbus.Topic;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The message that most tests post. */
public interface Ping {
    Topic<Ping> TOPIC = Topic.named("fixture.ping");
    IntField<Ping> N = TOPIC.intField("n");
    ObjectField<Ping, Object> CARGO = TOPIC.objectField("cargo", Object.class);

    /** More deliveries than it takes for the bus to generate a class for a topic's handlers. */
    int HOT = 600;

    static Draft<Ping> draft(Publisher publisher, int number) {
        return publisher.begin(TOPIC).set(N, number);
    }

    /** Posts the numbers from {@code from} up to, but without, {@code to}. */
    static void post(Publisher publisher, int from, int to) {
        for (int number = from; number < to; number++) {
            draft(publisher, number).post();
        }
    }

    static List<Integer> range(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }

    /** Subscribes, and returns the list to which the numbers are added as they arrive. */
    static List<Integer> heardBy(Scope scope) {
        List<Integer> heard = Collections.synchronizedList(new ArrayList<>());
        scope.subscribe(TOPIC, m -> heard.add(m.get(N)));
        return heard;
    }
}
