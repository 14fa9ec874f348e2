package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.OwnJvm;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class StackOverflowTest {
    @Test
    @Tag(OwnJvm.TAG)
    void busStillDeliversAfterInterpretedPostsOverflowTheStack() throws Exception {
        String output = OwnJvm.run(DeepPosts.class, "-Xint", "-XX:MaxJavaStackTraceDepth=64");

        assertThat(overflowsInsideTheLibrary(output)).as(output).allMatch(count -> count > 0);
    }

    @Test
    @Tag(OwnJvm.TAG)
    void busStillDeliversAfterCompiledPostsOverflowTheStack() throws Exception {
        String output = OwnJvm.run(
                DeepPosts.class,
                "-Xbatch",
                "-XX:-TieredCompilation",
                "-XX:CompileThreshold=2000",
                "-DwarmUps=300",
                "-XX:MaxJavaStackTraceDepth=64");

        // A call that is inlined whole overflows before it starts.
        assertThat(overflowsInsideTheLibrary(output)).as(output).anyMatch(count -> count > 0);
    }

    private static List<Integer> overflowsInsideTheLibrary(String output) {
        assertThat(output.lines()).hasSize(DeepPosts.Call.values().length);
        return output.lines()
                .map(line -> Integer.valueOf(line.split(" ", 3)[2]))
                .toList();
    }
}
