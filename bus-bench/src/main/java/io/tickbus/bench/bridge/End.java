package io.tickbus.bench.bridge;

import io.tickbus.bench.Payload;
import io.tickbus.bench.Workload;

/** One process's end of a connection, used by one thread. */
interface End extends AutoCloseable {
    /** The name of the end that listens. */
    String NEAR = "near";

    /** Gets the messages that {@link #poll} finds. */
    interface Sink {
        void take(long entity, float x, float y, float z);
    }

    /** {@code directory} is for a raw Aeron driver. This does not wait for the other end. */
    static End open(String contender, String address, String directory, String name, Sink sink) {
        return switch (contender) {
            case "tickbus" -> new BusEnd(address, name, false, sink);
            case "filtered" -> new BusEnd(address, name, true, sink);
            case "aeron" -> new AeronEnd(address, directory, name.equals(NEAR), sink);
            default -> throw Workload.unknown("contender", contender);
        };
    }

    int peers();

    /**
     * Sends an entity with the three floats of its {@link Payload}, and waits for room if need be. It takes no floats,
     * since C2 may spill those that live across such a wait a hundred times over, in some JVMs and not in others.
     */
    void send(long entity);

    /** Follows the last of a run of sends. */
    void flush();

    /** Returns more than 0 if there was something to do. */
    int poll();

    /** Returns the bytes of all the messages sent, without Aeron's headers. */
    long bytesSent();

    @Override
    void close();
}
