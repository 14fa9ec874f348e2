package io.tickbus.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.CapturedLog;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The fallbacks for Android, tried on a JDK with nothing hidden, with each API hidden, and with all of them. */
class LeanRuntimeTest {
    private static final boolean PLAIN_PATH_IS_FORCED = "0".equals(System.getProperty("io.tickbus.internal.busyAfter"));

    private final PrintStream console = System.err;
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
    private final CapturedLog log = new CapturedLog();

    static Stream<Set<Lack>> runtimes() {
        return Stream.concat(
                Stream.of(EnumSet.noneOf(Lack.class), EnumSet.allOf(Lack.class)),
                Stream.of(Lack.values()).map(EnumSet::of));
    }

    @BeforeEach
    void captureErrors() {
        System.setErr(new PrintStream(errors, true, UTF_8));
    }

    @AfterEach
    void restore() {
        System.setErr(console);
        log.close();
    }

    @ParameterizedTest
    @MethodSource("runtimes")
    void busWorksAndGeneratesClassesOnlyWhereItCan(Set<Lack> lacks) throws Exception {
        boolean canGenerate =
                !lacks.contains(Lack.HIDDEN_CLASSES) && !lacks.contains(Lack.CLASS_FILES) && !PLAIN_PATH_IS_FORCED;

        boolean listsSealed = !lacks.contains(Lack.SEALED_TYPES);

        assertThat(play(lacks))
                .isEqualTo(List.of(
                        "calls: 10000",
                        "generated: " + canGenerate,
                        "full, and all delivered: true",
                        "grew: true",
                        "reported: true",
                        listsSealed ? "class heard" : "platform blamed: true",
                        listsSealed ? "family heard" : "class heard"));
    }

    @ParameterizedTest
    @MethodSource("runtimes")
    void workersFailureGoesToTheLoggerOrElseToStandardError(Set<Lack> lacks) throws Exception {
        play(lacks);

        if (lacks.contains(Lack.SYSTEM_LOGGER)) {
            assertThat(errors.toString(UTF_8)).contains("audio", "platform.step", "IOException: no sound card");
            assertThat(log.records).isEmpty();
        } else {
            assertThat(errors.toString(UTF_8)).isEmpty();
            assertThat(log.records)
                    .singleElement()
                    .satisfies(entry -> assertThat(entry.getThrown()).hasRootCauseMessage("no sound card"));
        }
    }

    private static Object play(Set<Lack> lacks) throws Exception {
        Class<?> game = new LeanRuntime(lacks).loadClass(LeanGame.class.getName());
        return ((Callable<?>) game.getConstructor().newInstance()).call();
    }
}
