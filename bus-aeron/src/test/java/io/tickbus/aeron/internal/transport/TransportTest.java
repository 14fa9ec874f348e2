package io.tickbus.aeron.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.aeron.Subscription;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** A listener's transport and a connector's, in shared memory, which the test's thread runs. */
class TransportTest {
    private final Address address = Address.parse("ipc:test-" + UUID.randomUUID(), false);
    private long step;

    private Transport open(boolean listens) {
        return Transport.open(new Transport.Site(address, listens, null, 1), () -> System.currentTimeMillis() + step);
    }

    /** Aeron's clients look at the clock twice a second, and the driver follows a step after two. */
    private static void run(long millis, Transport... transports) throws InterruptedException {
        for (int turn = 0; turn < millis / 10; turn++, Thread.sleep(10)) {
            for (Transport transport : transports) {
                transport.work();
                assertThat(transport.hasFailed()).isFalse();
            }
        }
    }

    @Test
    void stepOfTheWallClockHasNoEffect() throws Exception {
        try (Transport listener = open(true);
                Transport connector = open(false)) {
            Subscription subscription = listener.listen();
            connector.client().asyncAddExclusivePublication(address.listenerChannel(), address.listenerStream());
            run(700, listener, connector);

            step += 15_000;
            run(2700, listener, connector);
            step -= 3_600_000;
            run(700, listener, connector);

            assertThat(subscription.imageCount()).isEqualTo(1);
        }
    }

    /** Windows keeps a file that the connector has mapped. Here, the test puts one in its place. */
    @Test
    void connectorDeletesWhatItsListenerCouldNot() throws Exception {
        Transport listener = open(true);
        Path driver = Path.of(listener.client().context().aeronDirectoryName());
        Transport connector = open(false);
        listener.close();
        Files.createFile(Files.createDirectories(driver).resolve("left.dat"));

        connector.close();

        assertThat(driver.getParent()).doesNotExist();
    }

    /** This one needs no emulation, but only on Windows can it fail. */
    @Test
    void listenerThatClosesBeforeItsConnectorLeavesNothing() throws Exception {
        Transport listener = open(true);
        Path driver = Path.of(listener.client().context().aeronDirectoryName());
        Transport connector = open(false);
        Subscription subscription = listener.listen();
        connector.client().asyncAddExclusivePublication(address.listenerChannel(), address.listenerStream());
        while (subscription.imageCount() == 0) {
            run(10, listener, connector);
        }
        run(10, listener, connector);

        listener.close();
        connector.close();

        assertThat(driver.getParent()).doesNotExist();
    }

    /** Windows keeps the name of a deleted file while someone has it open, and denies all access to it. */
    @Test
    @SuppressWarnings("try") // it only has to be open
    void claimThatAnotherProcessIsDeletingStopsNoBridge() throws Exception {
        Path other = Files.createTempDirectory(Claim.ROOT, "tickbus-udp~0-0~");
        Path lock = Files.createFile(other.resolve("lock"));
        try (InputStream looking = Files.newInputStream(lock)) {
            Files.delete(lock);

            open(true).close();
        } finally {
            Files.deleteIfExists(other);
        }
    }

    @Test
    void connectorLeavesTheFolderOfAListenerThatLives() {
        try (Transport listener = open(true)) {
            open(false).close();

            assertThat(listener.deletedFolder()).isNull();
        }
    }
}
