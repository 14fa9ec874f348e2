package io.tickbus.internal.trace;

import io.tickbus.internal.timer.Timer;
import io.tickbus.internal.timer.Timers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The chains of one timeline's timers, guarded by that timeline's lock.
 *
 * <p>A message that a timer has fired refers to the timer's chain. So when the timer's place is used again, its chain
 * joins a queue, and is reused only once the tracer has forgotten that message.
 */
public final class TimerChains {
    /** A timer that its own handler sets again has a chain with no end. */
    static final int MAX_LINKS = 32;

    private final Tracer tracer;

    /** By the index in a timer's ID. */
    private @Nullable SavedChain[] chains = new SavedChain[16];

    private @Nullable SavedChain oldestSpare;
    private @Nullable SavedChain newestSpare;

    public TimerChains(Tracer tracer) {
        this.tracer = tracer;
    }

    /** Follows the setting of a timer, on the thread that set it. */
    public void set(long timer) {
        int index = (int) timer & Timers.MAX_PENDING;
        if (index >= chains.length) {
            chains = Arrays.copyOf(chains, 2 * index);
        }
        Lane lane = tracer.lane();
        SavedChain chain = chains[index];
        if (chain == null || isNeeded(chain)) {
            SavedChain old = chain;
            chain = takeSpare(lane);
            chains[index] = chain;
            if (old != null) {
                retire(old);
            }
        }
        chain.copy(tracer, lane.cause, MAX_LINKS);
        chain.setter = lane;
        chain.handler = lane.handler;
        chain.lastFired = Tracer.NO_MESSAGE;
        chain.timer = timer;
    }

    private boolean isNeeded(SavedChain chain) {
        return tracer.mayHold(chain.lastFired);
    }

    private SavedChain takeSpare(Lane lane) {
        SavedChain spare = oldestSpare;
        if (spare == null || isNeeded(spare)) {
            return new SavedChain(lane);
        }
        oldestSpare = spare.nextSpare;
        spare.nextSpare = null;
        return spare;
    }

    private void retire(SavedChain chain) {
        if (oldestSpare == null || newestSpare == null) {
            oldestSpare = chain;
        } else {
            newestSpare.nextSpare = chain;
        }
        newestSpare = chain;
    }

    /** Precedes the posting of a timer's message. */
    public void fire(Timer timer) {
        int index = (int) timer.id() & Timers.MAX_PENDING;
        SavedChain chain = index < chains.length ? chains[index] : null;
        if (chain == null || chain.timer != timer.id()) {
            tracer.note(timer, tracer.lane(), Posts.LOADED_TIMER, Tracer.NO_MESSAGE, HandlerNames.NONE, null);
        } else {
            tracer.note(timer, tracer.lane(), Posts.TIMER, Tracer.NO_MESSAGE, chain.handler, chain);
            chain.lastFired = timer.traceNumber();
        }
    }

    /** Follows the loading of other timers, which may have the same IDs. */
    public void clear() {
        Arrays.fill(chains, null);
    }
}
