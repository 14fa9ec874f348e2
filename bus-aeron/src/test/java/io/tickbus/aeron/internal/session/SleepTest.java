package io.tickbus.aeron.internal.session;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.aeron.Subscription;
import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Topic;
import io.tickbus.aeron.internal.transport.Address;
import io.tickbus.aeron.internal.transport.Transport;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Each sleep here would last a day, so only a wake-up ends it. A bridge's own are so short that they would hide a lost one.
 *
 * <p>The test's thread both sleeps and closes the transport, as a bridge's does. Wine 8 corrupts its heap when a selector is
 * closed by a thread other than the one that selected.
 */
@Timeout(120)
class SleepTest {
    private static final Topic<Object> PING = Topic.named("test.sleep.ping");
    private static final InetAddress HERE = InetAddress.getLoopbackAddress();
    private static final long DAY = DAYS.toMillis(1);

    private final Bus bus = Bus.create();
    private final Inbox inbox = bus.openInbox("bridge");
    private final Sleep sleep = new Sleep(inbox, "waker");
    private final ExecutorService other = Executors.newSingleThreadExecutor();
    private int port;
    private Transport transport;
    private Subscription subscription;

    @BeforeEach
    void listen() throws IOException {
        try (DatagramSocket free = new DatagramSocket(0, HERE)) {
            port = free.getLocalPort();
        }
        transport = Transport.open(new Transport.Site(Address.parse("127.0.0.1:" + port, false), true, null, 1));
        subscription = transport.listen();
    }

    @AfterEach
    void close() throws InterruptedException {
        other.shutdownNow();
        assertThat(other.awaitTermination(60, SECONDS)).isTrue();
        sleep.close();
        transport.close();
        bus.close();
    }

    /** Another thread does that once this one sleeps. */
    private void assertEndedBy(Action action) throws Exception {
        Thread sleeper = Thread.currentThread();
        Future<?> done = other.submit(() -> {
            while (Arrays.stream(sleeper.getStackTrace())
                    .noneMatch(call -> call.getMethodName().equals("doSelect"))) {
                Thread.sleep(1);
            }
            action.run();
            return null;
        });

        assertThat(sleep.take(transport.sockets(), DAY)).isTrue();

        done.get();
    }

    private interface Action {
        void run() throws IOException;
    }

    @Test
    void postEndsIt() throws Exception {
        assertEndedBy(() -> bus.post(PING));
    }

    @Test
    void batchEndsIt() throws Exception {
        assertEndedBy(() -> {
            try (Batch batch = bus.newBatch(4)) {
                batch.post(PING);
            }
        });
    }

    @Test
    void packetEndsIt() throws Exception {
        try (DatagramSocket peer = new DatagramSocket(0, HERE)) {
            assertEndedBy(() -> peer.send(new DatagramPacket(new byte[1], 1, HERE, port)));
        }
    }

    /** Status messages and requests for lost data come to the socket that a stream is sent from. */
    @Test
    void answerToWhatItSendsEndsIt() throws Exception {
        try (DatagramSocket peer = new DatagramSocket(0, HERE)) {
            String channel = "aeron:udp?term-length=64k|endpoint=127.0.0.1:" + peer.getLocalPort();
            transport.client().addExclusivePublication(channel, 1);
            DatagramPacket greeting = new DatagramPacket(new byte[256], 256);
            Future<?> greeted = other.submit(() -> {
                peer.receive(greeting);
                return null;
            });
            while (!greeted.isDone()) {
                transport.work();
                Thread.sleep(1);
            }

            assertEndedBy(() -> peer.send(greeting));
        }
    }

    @Test
    void closingTheBusEndsIt() throws Exception {
        assertEndedBy(bus::close);
    }

    @Test
    void wakeEndsIt() throws Exception {
        assertEndedBy(sleep::wake);
    }

    @Test
    void itDoesNotBeginWhileAMessageWaits() {
        bus.post(PING);

        assertThat(sleep.take(transport.sockets(), 1)).isFalse();
    }

    @Test
    void itDoesNotBeginOnAClosedBus() {
        bus.close();

        assertThat(sleep.take(transport.sockets(), 1)).isFalse();
    }

    @Test
    void postThatRacesWithItIsNeverSleptThrough() throws Exception {
        SplittableRandom random = new SplittableRandom(25);
        for (int round = 0; round < 2000; round++) {
            Future<?> posted = other.submit(() -> bus.post(PING));
            for (int spins = random.nextInt(2000); spins > 0; spins--) {
                Thread.onSpinWait();
            }
            while (inbox.drain() == 0) {
                sleep.take(transport.sockets(), DAY);
                assertThat(Thread.currentThread().isInterrupted())
                        .as("slept until the timeout")
                        .isFalse();
            }
            posted.get();
        }
    }

    @Test
    void socketThatWasSleptOnFreesItsPortWhenTheDriverClosesIt() throws Exception {
        assertThat(sleep.take(transport.sockets(), 1)).isTrue();
        assertThat(isPortFree()).isFalse();

        subscription.close();

        while (!isPortFree()) {
            transport.work();
            Thread.sleep(1);
        }
    }

    private boolean isPortFree() {
        try (DatagramSocket socket = new DatagramSocket(new InetSocketAddress(HERE, port))) {
            return socket.isBound();
        } catch (IOException inUse) {
            return false;
        }
    }
}
