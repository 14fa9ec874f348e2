package io.tickbus.internal.kept;

import io.tickbus.Message;
import io.tickbus.internal.route.Reach;
import io.tickbus.internal.route.Subscriber;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Something that one subscriber has yet to get. Debts are paid in the order of their three keys. */
abstract sealed class Debt {
    // What is done at one place of the journal, in order.
    static final int CALLS = 0;
    static final int UNHEARD_CALLS = 1;
    static final int VALUES = 2;
    static final int FETCHES = 3;
    static final int PHASE_BITS = 2;

    final Debts.Creditor creditor;
    final Subscriber subscriber;

    /** The entry that is next, or that a catch-up follows. It has a claim of this debt's. */
    @Nullable
    KeptMessage at;

    /** The place and the phase. */
    long when;
    /** Within a phase, the priority, negated; or the order in which values were fetched. */
    long rank;

    final long serial;

    /** Its place among those that are due, or -1 while its scope is paused. */
    int inHeap = -1;

    // Its creditor's other debts.
    @Nullable
    Debt older;

    @Nullable
    Debt newer;

    private Debt(Debts.Creditor creditor, long when) {
        this.creditor = creditor;
        this.when = when;
        subscriber = creditor.subscriber;
        rank = -(long) subscriber.priority();
        serial = subscriber.serial;
    }

    static long when(long place, int phase) {
        return place << PHASE_BITS | phase;
    }

    final long place() {
        return when >> PHASE_BITS;
    }

    /**
     * Kept messages, from {@link #at} along one of their chains to {@link #last}. The subscribers of one roster share a
     * chain, so a message costs the same however many keep it. Where some of them keep other messages than the rest, as
     * those below a veto do, they move on to a chain in another lane, and share that.
     */
    static final class Run extends Debt {
        private static final int LANES = 16;

        final int chain;
        final boolean particular;
        /** What its messages count against, if they do. */
        final Pausable.@Nullable Allowance allowance;

        KeptMessage last;

        Run(Debts.Creditor creditor, KeptMessage first, Pausable.@Nullable Allowance allowance, @Nullable Run before) {
            super(creditor, when(first.place, creditor.subscriber.reach() == Reach.UNHEARD ? UNHEARD_CALLS : CALLS));
            this.allowance = allowance;
            if (before == null) {
                chain = KeptMessage.chainOf(subscriber);
            } else {
                boolean forked = before.allowance == allowance;
                chain = (before.chain + (forked ? KeptMessage.CHAINS : 0)) % (LANES * KeptMessage.CHAINS);
            }
            particular = subscriber.isParticular();
            at = last = first;
        }

        /** Fails if the chain goes on with a message that this subscriber did not keep. Its stores come last. */
        boolean extendTo(KeptMessage message) {
            @Nullable KeptMessage[] chains = last.chains;
            if (chains == null || chain >= chains.length) {
                int length = (chain / KeptMessage.CHAINS + 1) * KeptMessage.CHAINS;
                chains = chains == null ? new KeptMessage[length] : Arrays.copyOf(chains, length);
            }
            if (message.place <= last.place || (chains[chain] != null && chains[chain] != message)) {
                return false;
            }
            chains[chain] = message;
            last.chains = chains;
            last = message;
            return true;
        }
    }

    /** The retained values of a new subscription. They are fetched when its turn comes, even if its scope is paused. */
    static final class CatchUp extends Debt {
        /** Null until they are fetched. */
        @Nullable
        List<Message<?>> values;

        int delivered;
        /** What it waits for before it is fetched, if it has been found to. */
        @Nullable
        BooleanSupplier gate;

        /** With no {@code anchor}, it comes after all that is kept, as of the inbox's position. */
        CatchUp(Debts.Creditor creditor, @Nullable KeptMessage anchor) {
            super(creditor, anchor == null ? Long.MAX_VALUE : when(anchor.place, FETCHES));
            at = anchor;
        }
    }
}
