package io.tickbus;

/** A post was refused because the ring is full at its largest. The message names the cause and the remedies. */
public final class BusFullException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BusFullException(String explanation) {
        super(explanation);
    }
}
