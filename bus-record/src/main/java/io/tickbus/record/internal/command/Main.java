package io.tickbus.record.internal.command;

import io.tickbus.record.internal.rows.Printable;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import tools.jackson.core.exc.JacksonIOException;

/** Runs a subcommand, and turns its failure into one line and status 2. */
@Command(name = "tickbus", description = "Looks inside Tickbus recordings and snapshots.")
public final class Main {
    static final int TROUBLE = 2;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(
                Terminal.writer(new StandardOutput(), Terminal.ofOutput()),
                Terminal.writer(System.err, Terminal.ofErrors()),
                arguments));
    }

    public static int run(OutputStream stdout, OutputStream stderr, String... arguments) {
        return run(
                Terminal.writer(stdout, StandardCharsets.UTF_8),
                Terminal.writer(stderr, StandardCharsets.UTF_8),
                arguments);
    }

    static int run(Writer stdout, Writer stderr, String... arguments) {
        Writer out = new BufferedWriter(stdout, 1 << 16);
        PrintWriter err = new PrintWriter(stderr, true);
        return new CommandLine(new Main())
                .addSubcommand(new Info(out))
                .addSubcommand(new Dump(out, err))
                .addSubcommand(new Diff(out, err))
                .registerConverter(Where.class, Where::new)
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(out, true))
                .setErr(err)
                .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure, err))
                .execute(arguments);
    }

    private static int explain(Exception thrown, PrintWriter err) {
        Throwable failure = thrown instanceof JacksonIOException ? Objects.requireNonNull(thrown.getCause()) : thrown;
        String text = String.valueOf(failure.getMessage());
        if (failure instanceof NoSuchFileException) {
            text = "there is no file " + Printable.quote(text);
        } else if (failure instanceof AccessDeniedException) {
            text = "there is no permission to read " + Printable.quote(text);
        } else if (!(failure instanceof IOException)) {
            text = failure.toString();
        } else if (failure instanceof StandardOutput.ReaderGone) {
            return 0;
        }
        err.println("tickbus: " + Printable.of(text));
        return TROUBLE;
    }
}
