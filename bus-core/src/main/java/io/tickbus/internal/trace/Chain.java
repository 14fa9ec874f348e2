package io.tickbus.internal.trace;

import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.schema.Schemas;
import io.tickbus.internal.util.Text;
import java.util.Locale;
import java.util.StringJoiner;

/** Tells a person why a message came: a line for it, and one for each of its causes. */
public final class Chain {
    /** A handler may fail on every message, and each failure may be logged. */
    private static final int LINKS_IN_A_FAILURE = 32;

    private static final double NANOS_PER_MILLI = 1e6;

    private Chain() {}

    /** Returns the whole chain, or throws if the message did not come from this tracer's bus. */
    public static String of(Tracer tracer, Payload message) {
        long number = message.traceNumber();
        if (number < tracer.firstNumber || number >= tracer.nextNumber()) {
            throw new IllegalArgumentException("this message of topic " + Text.quote(topicOf(message.header))
                    + " was not delivered by this bus; pass one that a handler of this bus was given");
        }
        return describe(tracer, message, Integer.MAX_VALUE);
    }

    /** Returns the start of the chain of a message whose handler threw. */
    public static String ofFailure(Tracer tracer, Payload message) {
        return describe(tracer, message, LINKS_IN_A_FAILURE);
    }

    private static String describe(Tracer tracer, Payload message, int limit) {
        SavedChain chain = new SavedChain(tracer.lane());
        chain.copy(tracer, message.traceNumber(), limit);
        StringJoiner lines = new StringJoiner("\n");
        for (int link = 0; link < chain.size; link++) {
            lines.add((link == 0 ? "" : "from ") + line(tracer, chain, link));
        }
        if (chain.size == 0) {
            lines.add(subject(message.header, message.targetId()));
        }
        int lastWay = chain.size == 0 ? Posts.POSTED : chain.way(chain.size - 1);
        if (chain.end == SavedChain.End.FORGOTTEN) {
            lines.add("cut off: the rest is older than the last " + tracer.remembered + " messages; raise tracing("
                    + tracer.remembered + ") to see more");
        } else if (chain.end == SavedChain.End.TOO_LONG) {
            lines.add(
                    chain.size == limit
                            ? "cut off: an exception shows " + limit + " messages; call why in the handler for more"
                            : "cut off: a timer keeps the " + TimerChains.MAX_LINKS + " messages before it");
        } else if (lastWay == Posts.REPLAYED) {
            lines.add("cut off: that came from the recording, which holds no causes");
        } else if (lastWay == Posts.LOADED_TIMER) {
            lines.add("cut off: that timer came from a save or a checkpoint, which holds no causes");
        } else if (chain.size > 0 && (chain.header(chain.size - 1) & Header.FROM_PEER) != 0) {
            lines.add("cut off: that came over a bridge, and its causes are on the other side");
        }
        return lines.toString();
    }

    private static String line(Tracer tracer, SavedChain chain, int link) {
        String handler = tracer.handlers.nameOf(chain.handler(link));
        return subject(chain.header(link), chain.target(link))
                + ", " + Posts.describe(chain.way(link))
                + String.format(Locale.ROOT, " at %.3f ms", (chain.time(link) - tracer.startTime) / NANOS_PER_MILLI)
                + (chain.way(link) == Posts.TIMER ? " by a timer set" : "")
                + " on thread " + Text.quote(chain.lane(link).name)
                + (handler == null ? "" : " by " + Text.of(handler));
    }

    private static String subject(int header, long target) {
        return ((header & Header.FORGET) == 0 ? "" : "a forget of ")
                + Text.quote(topicOf(header))
                + ((header & Header.TARGETED) == 0 ? "" : " to " + target);
    }

    static String topicOf(int header) {
        return Schemas.at(Header.topicIndex(header)).name();
    }
}
