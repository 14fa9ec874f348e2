package io.tickbus.aeron.internal.transport;

import io.aeron.Aeron;
import io.aeron.ErrorCode;
import io.aeron.ExclusivePublication;
import io.aeron.exceptions.RegistrationException;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableRingBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The frames on their way to one peer. Each peer has a publication of its own, since Aeron holds a shared one to the
 * pace of its slowest reader. What Aeron has no room for waits in a queue off the heap, so that sending never waits.
 *
 * <p>Between {@link #hold} and {@link #release} there is a second queue. What is sent waits there, and what is
 * {@linkplain #sendAhead sent ahead} goes first. That is how a joining peer gets its retained values at its own pace.
 */
public final class Outgoing {
    /** The most that may wait. A JVM limits its direct memory to the size of its heap. */
    public static final int MAX_QUEUED =
            (int) Math.min(64 << 20, Long.highestOneBit(Runtime.getRuntime().maxMemory() / 4));

    private final Aeron client;
    private final Space space;
    private final long registration;
    private final ExpandableRingBuffer.MessageConsumer offer =
            (queued, offset, length, head) -> offer(queued, offset, length);
    private final UnsafeBuffer frame = new UnsafeBuffer();
    private ExpandableRingBuffer queue = new ExpandableRingBuffer();
    private @Nullable ExpandableRingBuffer held;
    private boolean released;
    private @Nullable ExclusivePublication publication;
    private boolean overflowed;
    private boolean begun;

    public Outgoing(Transport transport, String channel, int stream) {
        client = transport.client();
        space = transport.space();
        registration = client.asyncAddExclusivePublication(channel, stream);
    }

    /** Sends a frame after those before it. Once one has found no room, the rest are dropped as well. */
    public void send(byte[] bytes, int offset, int length) {
        if (held == null) {
            sendAhead(bytes, offset, length);
        } else {
            frame.wrap(bytes);
            append(held, offset, length);
        }
    }

    /** Sends a frame ahead of those that are held. */
    public void sendAhead(byte[] bytes, int offset, int length) {
        frame.wrap(bytes);
        if (overflowed || !queue.isEmpty() || !offer(frame, offset, length)) {
            append(queue, offset, length);
        }
    }

    private void append(ExpandableRingBuffer to, int offset, int length) {
        try {
            overflowed = overflowed || queued() + 2 * length > MAX_QUEUED || !to.append(frame, offset, length);
        } catch (OutOfMemoryError noDirectMemory) {
            overflowed = true;
        }
    }

    /** Sends a frame ahead of the queue, or not at all. */
    public void sendNow(byte[] bytes, int length) {
        frame.wrap(bytes);
        offer(frame, 0, length);
    }

    public void hold() {
        held = new ExpandableRingBuffer();
    }

    /** Lets the held frames follow those that were sent ahead. */
    public void release() {
        released = true;
    }

    /**
     * Hands Aeron as much of the queue as it takes, and returns the bytes.
     *
     * @throws NoRoomException if the stream could not be made
     */
    public int work() {
        if (publication == null) {
            publication = awaitedPublication();
        }
        if (held != null && released && queue.isEmpty()) {
            queue = held;
            held = null;
        }
        return queue.consume(offer, Integer.MAX_VALUE);
    }

    private @Nullable ExclusivePublication awaitedPublication() {
        try {
            return client.getExclusivePublication(registration);
        } catch (RegistrationException refused) {
            throw refused.errorCode() == ErrorCode.STORAGE_SPACE ? space.shortage() : refused;
        }
    }

    private boolean offer(DirectBuffer source, int offset, int length) {
        if (publication == null || publication.offer(source, offset, length) < 0) {
            return false;
        }
        begun = true;
        return true;
    }

    /** Tells whether the driver has made the stream's file. */
    public boolean isOpen() {
        return publication != null;
    }

    /** Tells whether Aeron has taken a frame, which it does only once somebody reads. */
    public boolean hasBegun() {
        return begun;
    }

    public int queued() {
        return queue.size() + (held == null ? 0 : held.size());
    }

    /** Tells whether Aeron has taken all that is not held. */
    public boolean isClearAhead() {
        return queue.isEmpty();
    }

    public boolean hasOverflowed() {
        return overflowed;
    }

    public void dropQueue() {
        queue.reset(ExpandableRingBuffer.HEADER_ALIGNMENT);
        held = null;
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
