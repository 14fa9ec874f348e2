package io.tickbus.aeron;

import io.tickbus.Bus;
import io.tickbus.Topic;
import java.util.Set;

/** A newer build, whose declarations need a JVM of their own. */
final class NewerServer {
    private NewerServer() {}

    enum Mood {
        CALM,
        BORED
    }

    record Moods(Set<Mood> all, Mood first) {}

    public static void main(String[] arguments) throws Exception {
        Topic<Moods> topic = Topic.of("test.values.moods", Moods.class);
        try (Bus bus = Bus.create();
                Bridge bridge = Bridge.of(bus, "server").send(topic).listen(arguments[0])) {
            Waits.forPeers(bridge, 1);
            bus.post(topic, new Moods(Set.of(Mood.CALM, Mood.BORED), Mood.BORED));
            Child.awaitParentsEnd();
        }
    }
}
