package io.tickbus;

/** A post, or something that needs an open bus, was refused because the bus is closed. */
public final class BusClosedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BusClosedException() {
        super("the bus is closed; stop the threads and handlers that use it before closing it, or create a new bus");
    }
}
