package io.tickbus.record.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;

/** The command writes UTF-8, except to a console of Windows, which shows bytes by a code page of its own. */
final class Terminal {
    private Terminal() {}

    static Charset ofOutput() {
        Console console = isWindows() ? System.console() : null;
        return console != null && isTerminal(console) ? console.charset() : UTF_8;
    }

    /** Errors are for people, so they go by the JDK's choice, also while the output goes to a file. */
    static Charset ofErrors() {
        String name = System.getProperty("stderr.encoding", System.getProperty("sun.stderr.encoding"));
        return isWindows() && name != null && Charset.isSupported(name) ? Charset.forName(name) : UTF_8;
    }

    private static boolean isWindows() {
        return File.separatorChar == '\\';
    }

    /** JDK 22 to 24 have a console even when the output goes to a file. */
    private static boolean isTerminal(Console console) {
        try {
            return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException before22) {
            return true;
        }
    }

    /** Returns a writer that escapes, as JSON does, each character that the charset lacks. */
    static Writer writer(OutputStream stream, Charset charset) {
        Writer encoded = new OutputStreamWriter(stream, charset);
        return charset.equals(UTF_8) ? encoded : new Escaping(encoded, charset.newEncoder());
    }

    private static final class Escaping extends Writer {
        private final Writer out;
        private final CharsetEncoder encoder;

        Escaping(Writer out, CharsetEncoder encoder) {
            this.out = out;
            this.encoder = encoder;
        }

        @Override
        public void write(char[] text, int offset, int length) throws IOException {
            for (int i = offset; i < offset + length; i++) {
                if (encoder.canEncode(text[i])) {
                    out.write(text[i]);
                } else {
                    out.write(String.format("\\u%04x", (int) text[i]));
                }
            }
        }

        @Override
        public void flush() throws IOException {
            out.flush();
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }
}
