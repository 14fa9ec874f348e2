package io.tickbus.internal.inbox;

import io.tickbus.Bus;
import io.tickbus.EnumField;
import io.tickbus.ObjectField;
import io.tickbus.Scope;
import io.tickbus.Topic;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** A plugin whose topics carry its own types. It posts to itself and counts what it hears. */
public final class Plugin implements Supplier<Map<String, Integer>> {
    private enum School {
        FROST,
        FIRE
    }

    private record Wand(int charges) {}

    private static final Topic<Plugin> CAST = Topic.named("test.plugin.cast");
    private static final EnumField<Plugin, School> SCHOOL = CAST.enumField("school", School.class);
    private static final ObjectField<Plugin, Wand> WAND = CAST.objectField("wand", Wand.class);
    private static final Topic<Wand> FOUND = Topic.of("test.plugin.found", Wand.class);

    private final Map<String, Integer> heard = new HashMap<>();

    public Plugin(Bus bus, Scope scope, int casts) {
        scope.subscribe(CAST, m -> heard.merge(m.get(SCHOOL) + " " + describe(m.get(WAND)), 1, Integer::sum));
        scope.subscribe(FOUND, 7, m -> heard.merge(describe(m.value()), 1, Integer::sum));
        for (int i = 0; i < casts; i++) {
            bus.begin(CAST).set(SCHOOL, School.FIRE).set(WAND, new Wand(3)).post();
        }
        bus.begin(FOUND).to(7).value(new Wand(4)).post();
    }

    private static String describe(Wand wand) {
        return "Wand[charges=" + wand.charges() + "]";
    }

    @Override
    public Map<String, Integer> get() {
        return heard;
    }
}
