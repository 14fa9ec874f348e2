package io.tickbus.internal.deliver.compiled;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.JdkTools;
import java.util.List;
import org.junit.jupiter.api.Test;

class CallerTemplateTest {
    /** HotSpot's default for {@code -XX:FreqInlineSize}. */
    private static final int LARGEST_INLINED = 325;

    @Test
    void callIsSmallEnoughToBeInlinedIntoItsLoop() {
        assertInlinable(JdkTools.code(UnrolledRunner.class, "boolean callAll("));
        assertInlinable(JdkTools.code(UnrolledValueRunner.class, "boolean callWith("));
        assertInlinable(JdkTools.code(UnrolledWitnessRunner.class, "boolean callAll("));
        assertInlinable(JdkTools.code(UnrolledWitnessRunner.class, "boolean callWith("));
    }

    private static void assertInlinable(List<String> code) {
        String last = code.get(code.size() - 1);

        assertThat(last).as("an instruction of one byte").endsWith("return");
        assertThat(Integer.parseInt(last.split(":", 2)[0]) + 1).isLessThan(LARGEST_INLINED);
    }
}
