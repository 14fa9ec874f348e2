package io.tickbus.internal.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Hook;
import io.tickbus.harness.Kind;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An interrupt that one handler leaves on a worker's thread would close the next one's channel. */
class WorkerInterruptTest extends BusFixture {
    private FileChannel channel;

    @BeforeEach
    void openChannel(@TempDir Path folder) throws IOException {
        channel = FileChannel.open(folder.resolve("save"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    @AfterEach
    void closeChannel() throws IOException {
        channel.close();
    }

    private void write() {
        try {
            channel.write(ByteBuffer.allocate(1));
        } catch (IOException e) {
            heard.add(e);
        }
    }

    private static void interrupt() {
        Thread.currentThread().interrupt();
    }

    private void assertWritten(int bytes) throws IOException {
        assertThat(heard).isEmpty();
        assertThat(channel.size()).isEqualTo(bytes);
    }

    @ParameterizedTest
    @EnumSource(Hook.class)
    void nextHandlerOfTheSameMessageCanWrite(Hook hook) throws IOException {
        Recipient saver = open(Kind.WORKER);
        hook.subscribe(bus, saver.scope(), WorkerInterruptTest::interrupt);
        hook.subscribe(bus, saver.scope(), this::write);

        for (int i = 0; i < Ping.HOT; i++) {
            Hook.post(bus);
        }
        saver.deliver();

        assertThat(heard).isEmpty();
        assertThat(channel.size()).isGreaterThanOrEqualTo(hook == Hook.AFTER_DRAIN ? 1 : Ping.HOT);
    }

    @Test
    void handlerOfTheNextMessageAndAfterDrainCanWrite() throws IOException {
        Recipient saver = open(Kind.WORKER);
        saver.hold();
        saver.scope().subscribe(Ping.TOPIC, m -> interrupt());
        saver.scope().subscribe(Pong.TOPIC, m -> write());
        saver.scope().afterDrain(this::write);

        ping(0);
        bus.post(Pong.TOPIC);
        ping(1);
        saver.deliver();

        assertThat(heard).isEmpty();
        assertThat(channel.size()).isGreaterThanOrEqualTo(2);
    }

    @Test
    void interruptThatWasThrownOrSetByOnErrorIsGoneToo() throws IOException {
        use(builder().onError(failure -> interrupt()));
        Recipient saver = open(Kind.WORKER);
        saver.scope().subscribe(Ping.TOPIC, throwing(new InterruptedException()));
        saver.scope().subscribe(Ping.TOPIC, m -> write());

        pings(3);
        saver.deliver();

        assertWritten(3);
    }

    @Test
    void onErrorCanWriteAboutAHandlerThatSetItsInterruptAndThrew() throws IOException {
        use(builder().onError(failure -> write()));
        Recipient saver = open(Kind.WORKER);
        saver.scope().subscribe(Ping.TOPIC, m -> {
            interrupt();
            throw new IOException("interrupted");
        });

        ping(0);
        saver.deliver();

        assertWritten(1);
    }

    @Test
    void resourceThatTheWorkerClosesCanWrite() throws IOException {
        Worker saver = bus.startWorker("saver");
        saver.own(this::write);
        saver.subscribe(Ping.TOPIC, m -> interrupt());
        saver.afterDrain(WorkerInterruptTest::interrupt);

        ping(0);
        bus.close();

        assertWritten(1);
    }

    @Test
    void inboxLeavesTheInterruptToTheThreadThatDrainsIt() throws Exception {
        Inbox game = bus.openInbox("game");
        game.subscribe(Ping.TOPIC, m -> interrupt());
        game.subscribe(Ping.TOPIC, m -> {});
        pings(Ping.HOT);

        assertThat(Background.call(() -> game.drain() == Ping.HOT && Thread.interrupted())
                        .join())
                .isTrue();
    }
}
