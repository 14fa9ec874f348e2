package io.tickbus.aeron.internal.transport;

import io.aeron.driver.media.UdpChannelTransport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;

/**
 * Waits for a packet on any socket of the embedded driver, which itself can only poll them. All but {@link #wake} is for
 * the thread that runs the driver.
 */
public final class Sockets implements AutoCloseable {
    private final List<UdpChannelTransport> endpoints = new ArrayList<>();
    private final Selector selector;

    Sockets() {
        try {
            selector = Selector.open();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Takes note of an endpoint that the driver is about to open, and returns it. */
    <E extends UdpChannelTransport> E watch(E endpoint) {
        endpoints.add(endpoint);
        return endpoint;
    }

    /** Returns when a packet waits, the time is up or {@link #wake} is called. It leaves the packet to the driver. */
    public void await(long millis) {
        try {
            for (int index = 0; index < endpoints.size(); index++) {
                DatagramChannel socket = endpoints.get(index).receiveDatagramChannel();
                if (socket != null && socket.isOpen() && socket.keyFor(selector) == null) {
                    socket.register(selector, SelectionKey.OP_READ);
                }
            }
            selector.select(ready -> {}, millis);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Ends the present wait, or else the next. It takes a lock. */
    public void wake() {
        selector.wakeup();
    }

    /** A closed socket keeps its port until each selector that it was in has selected again. */
    void releaseClosed() {
        for (int index = endpoints.size() - 1; index >= 0; index--) {
            DatagramChannel socket = endpoints.get(index).receiveDatagramChannel();
            if (socket == null || !socket.isOpen()) { // one that failed to open has none
                endpoints.remove(index);
                try {
                    selector.selectNow(ready -> {});
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        selector.close();
    }
}
