package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.Javac;
import io.tickbus.harness.JdkTools;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The folders show a message's way, and what they depend on runs one way. It reads the classes, not the imports. */
class LayoutTest {
    private static final String API = "io.tickbus";
    private static final String INTERNAL = "io.tickbus.internal.";
    /** Each may use those after it. The hooks for other modules, in {@code spi}, stand apart. */
    private static final List<String> LAYERS = List.of(
            "inbox",
            "watch",
            "scope",
            "trace",
            "kept",
            "deliver.compiled",
            "deliver",
            "route",
            "source.after",
            "source.only",
            "source",
            "state",
            "monitor",
            "classes",
            "schema",
            "timer",
            "ring",
            "util");

    /** The packages that hold one feature each, and are reached through a seam. */
    private static final List<String> FEATURES =
            List.of("watch", "trace", "kept", "deliver.compiled", "source.after", "source.only", "state");

    private static List<Use> uses;

    private record Use(String user, String used) {
        String from() {
            return layerOf(user);
        }

        String to() {
            return layerOf(used);
        }

        private static String layerOf(String type) {
            return type.substring(0, type.lastIndexOf('.')).replace(INTERNAL, "");
        }
    }

    @BeforeAll
    static void readDependencies() throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-verbose:class", "-filter:none"));
        try (Stream<Path> files = Files.walk(Javac.library().resolve("io"))) {
            files.filter(Files::isRegularFile).forEach(file -> arguments.add(file.toString()));
        }
        uses = JdkTools.run("jdeps", arguments.toArray(String[]::new))
                .map(line -> line.split("\\s+"))
                .filter(words -> words[0].startsWith(API + ".") && words[1].equals("->"))
                .map(words -> new Use(words[0], words[2]))
                .toList();
    }

    @Test
    void everyClassIsInAKnownPackage() {
        assertThat(uses.stream().map(Use::from).distinct())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(Stream.of(API, "spi"), LAYERS.stream()).toList());
    }

    @Test
    void atMostSixHelpersStandBesideTheApi() throws ClassNotFoundException {
        Set<String> helpers = new TreeSet<>();
        for (Use use : uses) {
            if (use.from().equals(API)
                    && !use.user().contains("$")
                    && !use.user().endsWith("package-info")
                    && !Modifier.isPublic(Class.forName(use.user()).getModifiers())) {
                helpers.add(use.user());
            }
        }
        assertThat(helpers).hasSizeBetween(1, 6);
    }

    @Test
    void dependenciesRunDownTheLayers() {
        assertThat(uses)
                .filteredOn(use -> LAYERS.contains(use.from()) && LAYERS.contains(use.to()))
                .filteredOn(use -> LAYERS.indexOf(use.from()) > LAYERS.indexOf(use.to()))
                .isEmpty();
    }

    @Test
    void drainLoopAndDeliveryNameNoFeature() {
        assertThat(uses)
                .filteredOn(use -> use.user().equals(INTERNAL + "inbox.DrainLoop")
                        || List.of("deliver", "route").contains(use.from()))
                .isNotEmpty()
                .filteredOn(use -> FEATURES.contains(use.to())
                        || use.to().equals("spi")
                        || use.used().equals(INTERNAL + "scope.FromNow"))
                .isEmpty();
    }

    @Test
    void onlyTheBusNamesThePackageOfGeneratedClasses() {
        assertThat(uses)
                .filteredOn(use ->
                        use.to().equals("deliver.compiled") && !use.from().equals(use.to()))
                .extracting(Use::user)
                .containsOnly(API + ".Bus");
    }

    @Test
    void routesNeverSeeAMessageAsAHandlerDoes() {
        assertThat(uses)
                .filteredOn(use -> use.from().equals("route"))
                .extracting(Use::used)
                .contains(API + ".Handler")
                .doesNotContain(API + ".Message", INTERNAL + "schema.Envelope");
    }

    @Test
    void lowestLayersKnowNothingOfTheApi() {
        assertThat(uses)
                .filteredOn(use -> List.of("timer", "ring", "util").contains(use.from()))
                .filteredOn(use -> List.of(API, "spi").contains(use.to()))
                .isEmpty();
    }

    @Test
    void noLayerNamesBusDraftOrTimeline() {
        assertThat(uses)
                .filteredOn(use -> LAYERS.contains(use.from()))
                .filteredOn(use -> use.used().matches("io\\.tickbus\\.(Bus|Draft|Timeline)(\\$.*)?"))
                .isEmpty();
    }

    @Test
    void hooksForOtherModulesNameOnlyTheApi() {
        assertThat(uses)
                .filteredOn(use -> use.from().equals("spi") && LAYERS.contains(use.to()))
                .isEmpty();
    }

    @Test
    void onlyTheRingUsesTheDisruptorsRing() {
        assertThat(uses)
                .filteredOn(use -> use.used().equals("com.lmax.disruptor.RingBuffer"))
                .extracting(Use::from)
                .containsOnly("ring");
    }
}
