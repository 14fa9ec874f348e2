package io.tickbus.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ProgramsTest {
    @Test
    void readmeGameEndsAfterThreeHits() {
        assertThat(outputOf(Game::main)).containsExactly("Ouch!", "Ouch!", "Ouch!", "Game over");
    }

    @Test
    void shippedProgramReachesEachFeature() {
        assertThat(outputOf(Shipped::main))
                .containsExactly(
                        "failed: shipped.step{to=7, speed=1.5, ground=STONE}",
                        "failed: shipped.step{to=7, speed=1.5, ground=STONE}",
                        "busy: 5000 and 5000",
                        "said: hello",
                        "full: unheard [shipped.step]",
                        "died: orc",
                        "family: 3, shipped.joined: 0",
                        "declared: true");
    }

    private static List<String> outputOf(Consumer<String[]> program) {
        PrintStream console = System.out;
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        System.setOut(new PrintStream(output, true, UTF_8));
        try {
            program.accept(new String[0]);
        } finally {
            System.setOut(console);
        }
        return output.toString(UTF_8).lines().toList();
    }
}
