package io.tickbus.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Reads compiled classes with the JDK's own tools. */
public final class JdkTools {
    private JdkTools() {}

    /** Returns the lines that the tool printed, stripped. */
    public static Stream<String> run(String tool, String... arguments) {
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        int status = ToolProvider.findFirst(tool).orElseThrow().run(out, out, arguments);
        assertThat(status).as("%s", text).isZero();
        return text.toString().lines().map(String::strip);
    }

    /** Returns a method's instructions, each as {@code offset: opcode operands}. */
    public static List<String> code(Class<?> type, String signature) {
        List<String> code = run(
                        "javap",
                        "-c",
                        "-p",
                        type.getResource(type.getSimpleName() + ".class").toString())
                .dropWhile(line -> !line.contains(signature))
                .skip(2)
                .takeWhile(line -> line.matches("\\d+: .*"))
                .toList();
        assertThat(code).as(signature).isNotEmpty();
        return code;
    }
}
