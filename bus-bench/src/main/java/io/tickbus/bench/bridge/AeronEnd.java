package io.tickbus.bench.bridge;

import io.aeron.Aeron;
import io.aeron.ExclusivePublication;
import io.aeron.Subscription;
import io.aeron.driver.Configuration;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import io.aeron.logbuffer.FragmentHandler;
import io.tickbus.bench.Payload;
import org.agrona.CloseHelper;
import org.agrona.concurrent.AgentInvoker;
import org.agrona.concurrent.NoOpLock;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Raw Aeron, one message an offer. It has what the bridge has: the same buffers and packet size, an exclusive
 * publication, and a driver that runs on the caller's thread, which over shared memory the near end hosts for both.
 */
final class AeronEnd implements End {
    private static final String SIZES = "term-length=1m|mtu=8192";
    private static final int LENGTH = Long.BYTES + 3 * Float.BYTES;
    private static final int STREAM_OUT = 1;
    private static final int STREAM_BACK = 2;
    private static final int FRAGMENTS_A_POLL = 1024;

    private final @Nullable MediaDriver driver;
    private final @Nullable AgentInvoker driverInvoker;
    private final Aeron client;
    private final ExclusivePublication publication;
    private final Subscription subscription;
    private final FragmentHandler handler;
    private final UnsafeBuffer message = new UnsafeBuffer(new byte[LENGTH]);
    private long sent;

    /** Over UDP, {@code address} is the near end's and the far end's, with a comma between. */
    AeronEnd(String address, String directory, boolean near, Sink sink) {
        boolean ipc = address.startsWith("ipc:");
        String own = ipc || near ? directory : directory + "-far";
        driver = ipc && !near ? null : launch(own);
        driverInvoker = driver == null ? null : driver.sharedAgentInvoker();
        client = Aeron.connect(new Aeron.Context()
                .aeronDirectoryName(own)
                .useConductorAgentInvoker(true)
                .driverAgentInvoker(driverInvoker)
                .clientLock(NoOpLock.INSTANCE)
                .errorHandler(Throwable::printStackTrace));
        publication = client.addExclusivePublication(channelTo(address, !near), near ? STREAM_OUT : STREAM_BACK);
        subscription = client.addSubscription(channelTo(address, near), near ? STREAM_BACK : STREAM_OUT);
        handler = (buffer, at, length, header) -> sink.take(
                buffer.getLong(at), buffer.getFloat(at + 8), buffer.getFloat(at + 12), buffer.getFloat(at + 16));
    }

    private static String channelTo(String address, boolean near) {
        if (address.startsWith("ipc:")) {
            return "aeron:ipc?" + SIZES;
        }
        return "aeron:udp?" + SIZES + "|so-rcvbuf=2m|endpoint=" + address.split(",", 2)[near ? 0 : 1];
    }

    private static MediaDriver launch(String directory) {
        return MediaDriver.launch(new MediaDriver.Context()
                .aeronDirectoryName(directory)
                .threadingMode(ThreadingMode.INVOKER)
                .asyncTaskExecutorThreads(0)
                .counterValuesBufferLength(Configuration.COUNTERS_VALUES_BUFFER_LENGTH_MIN)
                .dirDeleteOnShutdown(true));
    }

    @Override
    public int peers() {
        return publication.isConnected() && subscription.isConnected() ? 1 : 0;
    }

    @Override
    public void send(long entity) {
        message.putLong(0, entity);
        message.putFloat(8, Payload.x((int) entity));
        message.putFloat(12, Payload.y((int) entity));
        message.putFloat(16, Payload.z((int) entity));
        while (publication.offer(message) < 0) {
            if (runAeron() == 0) {
                Thread.yield();
            }
        }
        sent++;
    }

    @Override
    public void flush() {
        runAeron();
    }

    @Override
    public int poll() {
        return runAeron() + subscription.poll(handler, FRAGMENTS_A_POLL);
    }

    private int runAeron() {
        return (driverInvoker == null ? 0 : driverInvoker.invoke())
                + client.conductorAgentInvoker().invoke();
    }

    @Override
    public long bytesSent() {
        return sent * LENGTH;
    }

    @Override
    public void close() {
        CloseHelper.closeAll(client, driver);
    }
}
