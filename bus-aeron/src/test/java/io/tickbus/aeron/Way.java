package io.tickbus.aeron;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.UUID;

/** The two kinds of address. Both stay on this machine. */
enum Way {
    IPC,
    UDP;

    String freeAddress() {
        if (this == IPC) {
            return "ipc:test-" + UUID.randomUUID();
        }
        try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            return "127.0.0.1:" + socket.getLocalPort();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
