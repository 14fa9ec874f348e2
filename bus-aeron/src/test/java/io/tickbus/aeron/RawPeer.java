package io.tickbus.aeron;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.aeron.Aeron;
import io.aeron.ExclusivePublication;
import io.aeron.FragmentAssembler;
import io.aeron.Subscription;
import io.aeron.logbuffer.Header;
import io.tickbus.Topic;
import io.tickbus.aeron.internal.transport.Address;
import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.CodecException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A peer that sends whatever bytes it is given. Its frames are spelled out as docs/wire.md has them. */
final class RawPeer implements AutoCloseable {
    /** The definition of {@link Level}: its name, and one field, "value", of kind 0. */
    static final String LEVEL = text("test.level") + "01" + text("value") + "00";

    static final String OFFERED = "06";
    static final String ACCEPT = "07";

    private static final int BEAT = 4;
    private static final AtomicInteger STREAMS = new AtomicInteger();

    ExclusivePublication publication;

    private final Subscription replies;
    private final List<String> frames = new ArrayList<>();
    private final FragmentAssembler assembler = new FragmentAssembler(this::note);
    private int port;

    RawPeer(Aeron client, String listener) throws InterruptedException {
        Address address = Address.parse(listener, false);
        replies = client.addSubscription(address.connectorChannel(), STREAMS.decrementAndGet());
        String endpoint = address instanceof Address.Udp ? replies.resolvedEndpoint() : ":0";
        port = Integer.parseInt(endpoint.substring(endpoint.lastIndexOf(':') + 1));
        publication = client.addExclusivePublication(address.listenerChannel(), address.listenerStream());
        Waits.until(publication::isConnected, () -> publication);
    }

    /** Listens instead, and waits for a connector's greeting. */
    RawPeer(Aeron client, Address.Udp address) throws InterruptedException, CodecException {
        replies = client.addSubscription(address.listenerChannel(), address.listenerStream());
        byte[] hello = HexFormat.of().parseHex(awaitFrame(0));
        ByteReader wayBack = new ByteReader().wrap(hello, 6, hello.length - 6);
        String channel = address.channelBackTo(replies.imageAtIndex(0), (int) wayBack.getVarint());
        publication = client.addExclusivePublication(channel, wayBack.getInt());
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

    private String stream() {
        return HexFormat.of().toHexDigits(Integer.reverseBytes(replies.streamId()));
    }

    String wayBack() {
        return varint(port) + stream();
    }

    /** Asks for no topic. */
    String hello(int version, String name) {
        return "01" + "544b4257" + varint(version) + wayBack() + stream() + stream() + text(name) + "904e" + "00";
    }

    /** Greets in version 1 as one who asks for these topics. */
    String hello(String name, Topic<?>... topics) {
        StringBuilder ids = new StringBuilder(varint(topics.length));
        for (Topic<?> topic : topics) {
            ids.append(HexFormat.of().toHexDigits(Long.reverseBytes(topic.id())));
        }
        return hello(1, name).replaceAll("00$", ids.toString());
    }

    /** Returns what a greeting of version 2 ends with. */
    static String version2(String name, String ticket) {
        return "02" + exactText(name) + exactText(ticket);
    }

    private static String exactText(String ascii) {
        return varint(2L * ascii.length()) + HexFormat.of().formatHex(ascii.getBytes(ISO_8859_1));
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
        Waits.until(() -> poll() && frames.get(frames.size() - 1).startsWith(type), () -> frames);
        return frames;
    }

    /** Returns the frame at this place among those, from 0. */
    String awaitFrame(int index) throws InterruptedException {
        Waits.until(() -> poll() && frames.size() > index, () -> frames);
        return frames.get(index);
    }

    private boolean poll() {
        replies.poll(assembler, 1);
        return !frames.isEmpty();
    }

    private void note(DirectBuffer buffer, int offset, int length, Header header) {
        byte[] frame = new byte[length];
        buffer.getBytes(offset, frame);
        if (frame[0] != BEAT) {
            frames.add(HexFormat.of().formatHex(frame));
        }
    }

    @Override
    public void close() {
        publication.close();
        replies.close();
    }
}
