package io.tickbus.aeron.internal.transport;

import static io.aeron.logbuffer.FrameDescriptor.FRAME_ALIGNMENT;
import static io.aeron.protocol.DataHeaderFlyweight.HEADER_LENGTH;

import io.aeron.driver.DataPacketDispatcher;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.media.ReceiveChannelEndpoint;
import io.aeron.driver.media.UdpChannel;
import io.aeron.logbuffer.FrameDescriptor;
import io.aeron.protocol.DataHeaderFlyweight;
import io.aeron.protocol.SetupFlyweight;
import java.net.InetSocketAddress;
import org.agrona.BitUtil;
import org.agrona.concurrent.NanoClock;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.status.AtomicCounter;

/**
 * A socket of the embedded driver, which drops packets whose sizes no bridge would send. Aeron believes them: one packet
 * could make it map 3 GB, or leave a length in a buffer on which every later cycle of the driver fails.
 *
 * <p>It also holds back a new stream that may not fit. The sender asks again ten times a second, whereas a stream whose
 * file Aeron has once failed to make is ignored for good.
 */
final class GuardedEndpoint extends ReceiveChannelEndpoint {
    /** With room for so many streams, all that ask in one cycle of the driver fit. */
    private static final int PLENTY = 32;

    private final Space space;
    private final NanoClock cycle;
    private long lastOpenedIn;

    GuardedEndpoint(
            UdpChannel channel,
            DataPacketDispatcher dispatcher,
            AtomicCounter status,
            MediaDriver.Context context,
            Space space) {
        super(channel, dispatcher, status, context);
        this.space = space;
        cycle = context.receiverCachedNanoClock();
    }

    @Override
    public void onSetupMessage(
            SetupFlyweight setup, UnsafeBuffer packet, int length, InetSocketAddress source, int transport) {
        if (length >= SetupFlyweight.HEADER_LENGTH
                && setup.termLength() == Address.TERM_LENGTH
                && (setup.mtuLength() == Address.LOCAL_MTU || setup.mtuLength() == Address.NETWORK_MTU)
                && isInTerm(setup.termOffset())
                && hasRoomFor(setup.streamId())) {
            lastOpenedIn = cycle.nanoTime();
            super.onSetupMessage(setup, packet, length, source, transport);
        }
    }

    /** A stream to a listener needs one that leads back. Files are made at the end of the cycle. */
    private boolean hasRoomFor(int stream) {
        return space.holdsStreams(cycle.nanoTime() == lastOpenedIn ? PLENTY : stream > 0 ? 2 : 1);
    }

    @Override
    public int onDataPacket(
            DataHeaderFlyweight header, UnsafeBuffer packet, int length, InetSocketAddress source, int transport) {
        boolean sound = length >= HEADER_LENGTH
                && isInTerm(header.termOffset())
                && (DataHeaderFlyweight.isHeartbeat(packet, length) || framesFit(packet, length, header.termOffset()));
        return sound ? super.onDataPacket(header, packet, length, source, transport) : 0;
    }

    private static boolean isInTerm(int offset) {
        return offset >= 0 && offset < Address.TERM_LENGTH && offset % FRAME_ALIGNMENT == 0;
    }

    private static boolean framesFit(UnsafeBuffer packet, int length, int termOffset) {
        int at = 0;
        while (length - at >= HEADER_LENGTH) {
            int frame = FrameDescriptor.frameLength(packet, at);
            if (frame < HEADER_LENGTH || frame > Address.TERM_LENGTH - termOffset - at) {
                return false;
            }
            if (FrameDescriptor.isPaddingFrame(packet, at)) {
                return length == at + HEADER_LENGTH; // padding travels as its header alone
            }
            at += BitUtil.align(frame, FRAME_ALIGNMENT);
        }
        return at == length;
    }
}
