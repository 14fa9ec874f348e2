package io.tickbus.aeron;

import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.HeaderFlyweight;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.concurrent.CountDownLatch;

/** Carries one connector's stream to a listener on this machine, and can lose its data. */
final class LossyPath implements AutoCloseable {
    /** Opens when the listener asks for lost data. */
    final CountDownLatch missed = new CountDownLatch(1);

    volatile boolean loses;

    private final DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    private final SocketAddress listener;
    private final Thread thread = new Thread(this::carry, "lossy-path");

    LossyPath(String address) throws IOException {
        listener = new InetSocketAddress(socket.getLocalAddress(), Integer.parseInt(address.replaceAll(".*:", "")));
        thread.start();
    }

    String address() {
        return "127.0.0.1:" + socket.getLocalPort();
    }

    private void carry() {
        byte[] bytes = new byte[1 << 16];
        SocketAddress connector = listener;
        try {
            while (true) {
                DatagramPacket packet = new DatagramPacket(bytes, bytes.length);
                socket.receive(packet);
                int type = bytes[HeaderFlyweight.TYPE_FIELD_OFFSET];
                boolean back = packet.getSocketAddress().equals(listener);
                connector = back ? connector : packet.getSocketAddress();
                if (type == HeaderFlyweight.HDR_TYPE_NAK && loses) {
                    missed.countDown();
                }
                if (back || !loses || packet.getLength() <= DataHeaderFlyweight.HEADER_LENGTH) {
                    packet.setSocketAddress(back ? connector : listener);
                    socket.send(packet);
                }
            }
        } catch (IOException closed) {
            // The test is over, or it fails for want of packets.
        }
    }

    @Override
    public void close() {
        socket.close();
    }
}
