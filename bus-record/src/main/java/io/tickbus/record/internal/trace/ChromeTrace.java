package io.tickbus.record.internal.trace;

import io.tickbus.internal.spi.Traced;
import io.tickbus.internal.spi.Traced.Sent;
import io.tickbus.internal.spi.Traced.Span;
import io.tickbus.internal.spi.Traced.Track;
import io.tickbus.internal.util.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;

/** Writes one trace. */
public final class ChromeTrace {
    private static final JsonFactory JSON =
            JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

    private static final int PROCESS = 1;
    /** The format counts microseconds. */
    private static final int DECIMALS = 3;

    private final JsonGenerator json;
    private final Map<Long, Sent> messages = new HashMap<>();
    private final Map<Long, Long> postTimes = new HashMap<>();
    private final Set<Long> namedThreads = new HashSet<>();
    private long arrows;

    private ChromeTrace(JsonGenerator json) {
        this.json = json;
    }

    public static void write(OutputStream out, Traced traced) throws IOException {
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), out)) {
            new ChromeTrace(json).write(traced);
        } catch (JacksonIOException failure) {
            throw failure.getCause();
        }
    }

    private void write(Traced traced) {
        long oldest = Long.MAX_VALUE;
        for (Sent message : traced.messages()) {
            messages.put(message.number(), message);
            postTimes.put(message.number(), message.time());
        }
        // Times in dense traffic are estimates, and a viewer drops an arrow that points back.
        for (Span span : traced.spans()) {
            postTimes.computeIfPresent(span.message(), (number, time) -> Math.min(time, span.start() - 1));
        }
        json.writeStartObject().writeStringProperty("displayTimeUnit", "ns").writeArrayPropertyStart("traceEvents");
        name("process_name", 0, "Tickbus");
        for (Sent message : traced.messages()) {
            oldest = Math.min(oldest, timeOf(message));
            slice(message.way() + " " + Text.of(message.topic()), "post", message.thread(), timeOf(message), 0);
            arguments(message);
            endArguments();
        }
        for (Span span : traced.spans()) {
            Sent message = messages.get(span.message());
            if (message != null) {
                handling(span, message);
            } else if (span.message() == Traced.NO_MESSAGE && span.end() >= oldest) {
                drain(span);
            }
        }
        json.writeEndArray().writeEndObject();
    }

    private long timeOf(Sent message) {
        return postTimes.getOrDefault(message.number(), message.time());
    }

    private void drain(Span span) {
        slice("drain " + Text.of(span.inbox()), "drain", span.thread(), span.start(), span.end() - span.start());
        endArguments();
        backlog(span, span.start(), span.backlogBefore());
        backlog(span, span.end(), span.backlogAfter());
    }

    private void backlog(Span span, long time, long backlog) {
        event("C", Text.of(span.inbox()), "backlog", 0, time);
        json.writeObjectPropertyStart("args").writeNumberProperty("backlog", backlog);
        endArguments();
    }

    private void handling(Span span, Sent message) {
        String topic = Text.of(message.topic());
        slice(topic, "message", span.thread(), span.start(), span.end() - span.start());
        json.writeStringProperty("inbox", Text.of(span.inbox()));
        arguments(message);
        endArguments();

        arrows++;
        event("s", topic, "arrow", message.thread().id(), timeOf(message));
        json.writeNumberProperty("id", arrows).writeEndObject();
        event("f", topic, "arrow", span.thread().id(), span.start());
        json.writeNumberProperty("id", arrows).writeStringProperty("bp", "e").writeEndObject();
    }

    private void arguments(Sent message) {
        json.writeNumberProperty("message", message.number());
        if (message.cause() != Traced.NO_MESSAGE) {
            json.writeNumberProperty("cause", message.cause());
        }
        Long target = message.target();
        if (target != null) {
            json.writeStringProperty("target", target.toString()); // a viewer would round a long
        }
        if (message.handler() != null) {
            json.writeStringProperty("posted by", Text.of(message.handler()));
        }
    }

    /** Writes a slice as far as its arguments. */
    private void slice(String name, String category, Track thread, long start, long nanos) {
        if (namedThreads.add(thread.id())) {
            name("thread_name", thread.id(), thread.name());
        }
        event("X", name, category, thread.id(), start);
        json.writeNumberProperty("dur", BigDecimal.valueOf(nanos, DECIMALS)).writeObjectPropertyStart("args");
    }

    private void name(String what, long thread, String name) {
        event("M", what, "names", thread, 0);
        json.writeObjectPropertyStart("args").writeStringProperty("name", Text.of(name));
        endArguments();
    }

    private void event(String phase, String name, String category, long thread, long time) {
        json.writeStartObject()
                .writeStringProperty("ph", phase)
                .writeStringProperty("name", name)
                .writeStringProperty("cat", category)
                .writeNumberProperty("pid", PROCESS)
                .writeNumberProperty("tid", thread)
                .writeNumberProperty("ts", BigDecimal.valueOf(time, DECIMALS));
    }

    private void endArguments() {
        json.writeEndObject().writeEndObject();
    }
}
