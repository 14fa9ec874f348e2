package io.tickbus.aeron.internal.transport;

import io.aeron.Aeron;
import io.aeron.ExclusivePublication;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableRingBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The frames on their way to one peer. Each peer has a publication of its own, since Aeron holds a shared one to the
 * pace of its slowest reader. What Aeron has no room for waits in a queue off the heap, so that sending never waits.
 */
public final class Outgoing {
    /** The most that may wait. A JVM limits its direct memory to the size of its heap. */
    public static final int MAX_QUEUED =
            (int) Math.min(64 << 20, Long.highestOneBit(Runtime.getRuntime().maxMemory() / 4));

    private final Aeron client;
    private final long registration;
    private final ExpandableRingBuffer queue = new ExpandableRingBuffer();
    private final ExpandableRingBuffer.MessageConsumer offer =
            (queued, offset, length, head) -> offer(queued, offset, length);
    private final UnsafeBuffer frame = new UnsafeBuffer();
    private @Nullable ExclusivePublication publication;
    private boolean overflowed;
    private boolean begun;

    public Outgoing(Transport transport, String channel, int stream) {
        client = transport.client();
        registration = client.asyncAddExclusivePublication(channel, stream);
    }

    /** Sends a frame after those before it. Once one has found no room, the rest are dropped as well. */
    public void send(byte[] bytes, int length) {
        frame.wrap(bytes);
        if (overflowed || (queue.isEmpty() && offer(frame, 0, length))) {
            return;
        }
        try {
            overflowed = queue.size() + 2 * length > MAX_QUEUED || !queue.append(frame, 0, length);
        } catch (OutOfMemoryError noDirectMemory) {
            overflowed = true;
        }
    }

    /** Sends a frame ahead of the queue, or not at all. */
    public void sendNow(byte[] bytes, int length) {
        frame.wrap(bytes);
        offer(frame, 0, length);
    }

    /** Hands Aeron as much of the queue as it takes, and returns the bytes. */
    public int work() {
        if (publication == null) {
            publication = client.getExclusivePublication(registration);
        }
        return queue.consume(offer, Integer.MAX_VALUE);
    }

    private boolean offer(DirectBuffer source, int offset, int length) {
        if (publication == null || publication.offer(source, offset, length) < 0) {
            return false;
        }
        begun = true;
        return true;
    }

    /** Tells whether Aeron has taken a frame, which it does only once somebody reads. */
    public boolean hasBegun() {
        return begun;
    }

    public int queued() {
        return queue.size();
    }

    public boolean hasOverflowed() {
        return overflowed;
    }

    public void dropQueue() {
        queue.reset(ExpandableRingBuffer.HEADER_ALIGNMENT);
        overflowed = false;
    }

    /** Ends the stream: after what Aeron has taken, or else at once, so that even a peer that reads nothing notices. */
    public void close(boolean atOnce) {
        if (atOnce && publication != null) {
            publication.revokeOnClose();
        }
        client.asyncRemovePublication(registration);
        publication = null;
        dropQueue();
    }
}
