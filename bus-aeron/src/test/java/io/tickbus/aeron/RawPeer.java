package io.tickbus.aeron;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.aeron.Aeron;
import io.aeron.ExclusivePublication;
import io.aeron.Subscription;
import io.tickbus.aeron.internal.transport.Address;
import io.tickbus.record.internal.rows.ByteWriter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.agrona.concurrent.UnsafeBuffer;

/** A connector that sends whatever bytes it is given. Its frames are spelled out as docs/wire.md has them. */
final class RawPeer implements AutoCloseable {
    /** The definition of {@link Level}: its name, and one field, "value", of kind 0. */
    static final String LEVEL = text("test.level") + "01" + text("value") + "00";

    static final String OFFERED = "06";
    static final String ACCEPT = "07";

    private static final AtomicInteger STREAMS = new AtomicInteger();

    final ExclusivePublication publication;

    private final Subscription replies;
    private final List<String> frames = new ArrayList<>();
    private final int port;

    RawPeer(Aeron client, String listener) throws InterruptedException {
        Address address = Address.parse(listener, false);
        replies = client.addSubscription(address.connectorChannel(), STREAMS.decrementAndGet());
        String endpoint = address instanceof Address.Udp ? replies.resolvedEndpoint() : ":0";
        port = Integer.parseInt(endpoint.substring(endpoint.lastIndexOf(':') + 1));
        publication = client.addExclusivePublication(address.listenerChannel(), address.listenerStream());
        Waits.until(publication::isConnected, () -> publication);
    }

    /** Returns a string as the wire has it, in hexadecimal. */
    static String text(String ascii) {
        return sized(HexFormat.of().formatHex(ascii.getBytes(ISO_8859_1)));
    }

    static String sized(String hex) {
        return varint(hex.length() / 2) + hex;
    }

    static String varint(long value) {
        ByteWriter out = new ByteWriter(10);
        out.putVarint(value);
        return HexFormat.of().formatHex(out.toArray());
    }

    /** Asks for no topic. */
    String hello(int version, String name) {
        String stream = HexFormat.of().toHexDigits(Integer.reverseBytes(replies.streamId()));
        return "01" + "544b4257" + varint(version) + varint(port) + stream + stream + stream + text(name) + "904e"
                + "00";
    }

    void join(String name) throws InterruptedException {
        send(hello(1, name), "05" + LEVEL, OFFERED, ACCEPT);
    }

    void send(String... hexFrames) throws InterruptedException {
        for (String frame : hexFrames) {
            send(HexFormat.of().parseHex(frame));
        }
    }

    void send(byte[] frame) throws InterruptedException {
        Waits.until(() -> publication.offer(new UnsafeBuffer(frame)) > 0, () -> publication);
    }

    /** Returns the frames that have come, without the beats, once the last is of this type. */
    List<String> awaitFrame(String type) throws InterruptedException {
        Waits.until(
                () -> {
                    replies.poll(
                            (buffer, offset, length, header) -> {
                                byte[] frame = new byte[length];
                                buffer.getBytes(offset, frame);
                                frames.add(HexFormat.of().formatHex(frame));
                            },
                            1);
                    frames.removeIf(frame -> frame.startsWith("04"));
                    return !frames.isEmpty() && frames.get(frames.size() - 1).startsWith(type);
                },
                () -> frames);
        return frames;
    }

    @Override
    public void close() {
        publication.close();
        replies.close();
    }
}
