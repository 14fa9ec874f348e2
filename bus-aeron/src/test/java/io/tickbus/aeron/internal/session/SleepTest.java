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

/** Each sleep here would last a day, so only a wake-up ends it. A bridge's own are so short that they would hide a lost one. */
@Timeout(120)
class SleepTest {
    private static final Topic<Object> PING = Topic.named("test.sleep.ping");
    private static final InetAddress HERE = InetAddress.getLoopbackAddress();
    private static final long DAY = DAYS.toMillis(1);

    private final Bus bus = Bus.create();
    private final Inbox inbox = bus.openInbox("bridge");
    private final Sleep sleep = new Sleep(inbox, "waker");
    private final ExecutorService pump = Executors.newSingleThreadExecutor();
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
        pump.shutdownNow();
        assertThat(pump.awaitTermination(60, SECONDS)).isTrue();
        sleep.close();
        transport.close();
        bus.close();
    }

    private Future<Boolean> fallAsleep() throws Exception {
        Thread sleeper = pump.submit(Thread::currentThread).get();
        Future<Boolean> slept = pump.submit(() -> sleep.take(transport.sockets(), DAY));
        while (Arrays.stream(sleeper.getStackTrace())
                .noneMatch(call -> call.getMethodName().equals("doSelect"))) {
            assertThat(slept).isNotDone();
            Thread.sleep(1);
        }
        return slept;
    }

    @Test
    void postEndsIt() throws Exception {
        Future<Boolean> slept = fallAsleep();

        bus.post(PING);

        assertThat(slept.get()).isTrue();
    }

    @Test
    void batchEndsIt() throws Exception {
        Batch batch = bus.newBatch(4);
        batch.post(PING);
        Future<Boolean> slept = fallAsleep();

        batch.flush();

        assertThat(slept.get()).isTrue();
    }

    @Test
    void packetEndsIt() throws Exception {
        Future<Boolean> slept = fallAsleep();

        try (DatagramSocket peer = new DatagramSocket(0, HERE)) {
            peer.send(new DatagramPacket(new byte[1], 1, HERE, port));
        }

        assertThat(slept.get()).isTrue();
    }

    /** Status messages and requests for lost data come to the socket that a stream is sent from. */
    @Test
    void answerToWhatItSendsEndsIt() throws Exception {
        try (DatagramSocket peer = new DatagramSocket(0, HERE)) {
            transport
                    .client()
                    .addExclusivePublication("aeron:udp?term-length=64k|endpoint=127.0.0.1:" + peer.getLocalPort(), 1);
            Future<DatagramPacket> greeting = pump.submit(() -> {
                DatagramPacket packet = new DatagramPacket(new byte[256], 256);
                peer.receive(packet);
                return packet;
            });
            while (!greeting.isDone()) {
                transport.work();
                Thread.sleep(1);
            }
            Future<Boolean> slept = fallAsleep();

            peer.send(greeting.get());

            assertThat(slept.get()).isTrue();
        }
    }

    @Test
    void closingTheBusEndsIt() throws Exception {
        Future<Boolean> slept = fallAsleep();

        bus.close();

        assertThat(slept.get()).isTrue();
    }

    @Test
    void wakeEndsIt() throws Exception {
        Future<Boolean> slept = fallAsleep();

        sleep.wake();

        assertThat(slept.get()).isTrue();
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
            Future<?> woken = pump.submit(() -> {
                while (inbox.drain() == 0 && !Thread.currentThread().isInterrupted()) {
                    sleep.take(transport.sockets(), DAY);
                }
            });
            for (int spins = random.nextInt(2000); spins > 0; spins--) {
                Thread.onSpinWait();
            }
            bus.post(PING);
            woken.get(60, SECONDS);
        }
        assertThat(inbox.backlog()).isZero();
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
