package io.tickbus;

/** Lets tests in other packages choose a bus's first sequence. */
public final class StartingSequence {
    private StartingSequence() {}

    public static Bus.Builder builderAt(long sequence) {
        return set(Bus.builder(), sequence);
    }

    public static Bus.Builder set(Bus.Builder builder, long sequence) {
        return builder.startAt(sequence);
    }
}
