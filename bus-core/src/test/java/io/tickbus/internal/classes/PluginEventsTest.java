package io.tickbus.internal.classes;

import static io.tickbus.harness.Waits.awaitCollected;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Javac;
import io.tickbus.harness.Plugins;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginEventsTest extends BusFixture {
    private static final String PLUGIN = """
            import io.tickbus.*;
            public class Game implements java.util.function.BiConsumer<Publisher, Scope> {
                sealed interface Event {}
                record Opened() implements Event {}
                record Looted() implements Event {}

                public void accept(Publisher bus, Scope scope) {
                    Topic.bind("classes.plugin.looted", Looted.class);
                    scope.on(Event.class, event -> bus.post("heard " + event.getClass().getName()));
                    bus.post(new Opened());
                    bus.post(new Looted());
                }
            }
            """;

    @Test
    void reloadedPluginGetsTheSameTopicsAndNoCopyOfItIsPinned(@TempDir Path classes) throws Exception {
        assertThat(Javac.compile(PLUGIN, classes)).isEmpty();
        Inbox main = bus.openInbox("main");
        main.subscribeAll(m ->
                heard.add(m.value() instanceof String text ? text : m.topic().name()));

        awaitCollected(List.of(
                new WeakReference<>(Plugins.run(classes, bus, main)),
                new WeakReference<>(Plugins.run(classes, bus, main))));

        List<String> once = List.of("Game$Opened", "classes.plugin.looted", "heard Game$Opened", "heard Game$Looted");
        assertThat(List.of(heard.subList(0, 4), heard.subList(4, heard.size()))).allMatch(once::equals);
    }
}
