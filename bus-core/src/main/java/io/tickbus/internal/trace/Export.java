package io.tickbus.internal.trace;

import io.tickbus.internal.ring.Header;
import io.tickbus.internal.spi.Traced;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies all that a tracer remembers, for another module to write, while the bus goes on. */
public final class Export {
    private Export() {}

    public static Traced of(Tracer tracer) {
        List<Traced.Sent> messages = new ArrayList<>();
        long end = tracer.nextNumber();
        for (long number = Math.max(tracer.firstNumber, end - tracer.remembered); number < end; number++) {
            Traced.Sent message = copy(tracer, number);
            if (message != null) {
                messages.add(message);
            }
        }
        List<Traced.Span> spans = new ArrayList<>();
        long now = System.nanoTime();
        for (Spans inbox : tracer.inboxes()) {
            spans.addAll(inbox.copy(now));
        }
        return new Traced(messages, spans);
    }

    private static Traced.@Nullable Sent copy(Tracer tracer, long number) {
        if (!tracer.remembers(number)) {
            return null;
        }
        Posts posts = tracer.posts;
        int header = posts.header(number);
        Lane lane = posts.lane(number);
        long cause = posts.cause(number);
        Traced.Sent message = new Traced.Sent(
                number - tracer.firstNumber,
                cause == Tracer.NO_MESSAGE ? Traced.NO_MESSAGE : cause - tracer.firstNumber,
                Chain.topicOf(header),
                (header & Header.TARGETED) == 0 ? null : posts.target(number),
                (header & Header.FORGET) == 0 ? Posts.describe(posts.way(number)) : "forgot",
                new Traced.Track(lane.threadId, lane.name),
                tracer.handlers.nameOf(posts.handler(number)),
                posts.time(number) - tracer.startTime);
        return posts.holds(number) ? message : null;
    }
}
