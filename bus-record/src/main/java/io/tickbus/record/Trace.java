package io.tickbus.record;

import io.tickbus.Bus;
import io.tickbus.internal.spi.Internals;
import io.tickbus.internal.util.Checks;
import io.tickbus.record.internal.trace.ChromeTrace;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Writes what a {@linkplain Bus.Builder#tracing tracing} bus remembers as a timeline, in Chrome's trace JSON, which
 * Perfetto opens.
 *
 * <pre>{@code
 * try (OutputStream out = Files.newOutputStream(Path.of("game.json"))) {
 *     Trace.write(out, bus);
 * }
 * }</pre>
 *
 * <p>Times count from when the bus was built. A reading of the clock costs as much as a message, so when messages come
 * less than about 250 ns apart, most times are estimates between readings. A daemon thread, which ends with the
 * bus, forces a reading every millisecond. A handler that is slower than that shows as slow, while a shorter delay may
 * be charged to a later message. A backlog is read at both ends of every drain that took something.
 */
public final class Trace {
    private Trace() {}

    /**
     * Writes a track for each thread, the drains with their messages inside, an arrow from each post to its handling,
     * and each inbox's backlog as a counter. Any thread may call this, in a handler too, and after the bus has closed. It
     * allocates, and does not stop the bus. The stream is flushed, and left open.
     *
     * @throws IllegalStateException if the bus was built without tracing; nothing is written
     * @throws IOException if the stream does
     */
    public static void write(OutputStream out, Bus bus) throws IOException {
        ChromeTrace.write(Checks.given(out, "out"), Internals.get().traced(Checks.given(bus, "bus")));
    }
}
