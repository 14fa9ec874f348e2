package io.tickbus;

/** Lets tests in other packages choose a bus's first sequence, and see how far it has come. */
public final class StartingSequence {
    private StartingSequence() {}

    public static Bus.Builder builderAt(long sequence) {
        return set(Bus.builder(), sequence);
    }

    public static Bus.Builder set(Bus.Builder builder, long sequence) {
        return builder.startAt(sequence);
    }

    /** Returns the sequence that the next post will claim. */
    public static long nextOf(Bus bus) {
        return bus.poster.chain.claimed() + 1;
    }
}
