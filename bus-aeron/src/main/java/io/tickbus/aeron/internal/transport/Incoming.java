package io.tickbus.aeron.internal.transport;

import static io.aeron.logbuffer.FrameDescriptor.BEGIN_FRAG_FLAG;
import static io.aeron.logbuffer.FrameDescriptor.END_FRAG_FLAG;

import io.aeron.Image;
import io.aeron.logbuffer.FragmentHandler;
import io.aeron.logbuffer.FrameDescriptor;
import io.aeron.logbuffer.Header;
import java.util.Arrays;
import org.agrona.DirectBuffer;

/**
 * The frames that come from one peer, one at a time. Each is copied out of Aeron, so it can be read at the pace of the
 * bus, outside Aeron's callback, and a peer in shared memory cannot change it meanwhile. Aeron's own assembler would
 * grow for as long as a peer sent fragments.
 */
public final class Incoming {
    public static final int MAX_FRAME = FrameDescriptor.computeMaxMessageLength(Address.TERM_LENGTH);

    private static final FragmentHandler DISCARD = (buffer, offset, length, header) -> {};
    private static final int DISCARDS_A_TURN = 64;

    private final Image image;
    private final FragmentHandler append = this::append;
    private byte[] bytes = new byte[Address.LOCAL_MTU];
    private int length;
    private boolean whole = true;
    private boolean broken;

    public Incoming(Image image) {
        this.image = image;
    }

    /** Moves to the next frame, or to the point where the stream {@link #isBroken}, and tells whether there was one. */
    public boolean next() {
        while (!broken && image.poll(append, 1) > 0) {
            if (whole || broken) {
                return true;
            }
        }
        return false;
    }

    private void append(DirectBuffer buffer, int offset, int size, Header header) {
        boolean begins = (header.flags() & BEGIN_FRAG_FLAG) != 0;
        int start = begins ? 0 : length;
        if (begins != whole || size < 0 || size > MAX_FRAME - start || size > buffer.capacity() - offset) {
            broken = true;
            return;
        }
        length = start + size;
        if (length > bytes.length) {
            bytes = Arrays.copyOf(bytes, MAX_FRAME);
        }
        buffer.getBytes(offset, bytes, start, size);
        whole = (header.flags() & END_FRAG_FLAG) != 0;
    }

    /** Tells whether a frame was too long, or its fragments did not fit together. */
    public boolean isBroken() {
        return broken;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    /** Tells whether this has the stream from its start. It has not if the listener restarted meanwhile. */
    public boolean isFromStart() {
        return image.joinPosition() == 0;
    }

    public boolean hasEnded() {
        return image.isClosed();
    }

    /** Drops what has come, since Aeron frees a stream only once it is read. */
    public void discard() {
        image.poll(DISCARD, DISCARDS_A_TURN);
    }

    public Image image() {
        return image;
    }
}
