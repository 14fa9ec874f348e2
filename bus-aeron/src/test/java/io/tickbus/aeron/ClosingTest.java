package io.tickbus.aeron;

import static io.tickbus.aeron.PeerEvent.Kind.LEFT;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ClosingTest extends BridgeFixture {
    private static Bus.Builder patient() {
        return Bus.builder().closeTimeout(Duration.ofSeconds(Waits.SECONDS));
    }

    private static Bus.Builder hasty() {
        return Bus.builder().closeTimeout(Duration.ofSeconds(1));
    }

    @OnBothWays
    void closeSendsWhatWasPostedAndLeavesNoThreadOrFile(Way way) throws Exception {
        String address = way.freeAddress();
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Node server =
                node("server", patient(), bridge -> bridge.send(Numbered.TOPIC).listen(address));
        Node ada = node("ada", bridge -> bridge.receive(Numbered.TOPIC).connect(address));
        Waits.forPeers(server.bridge, 1);
        assertThat(directoriesOf(ProcessHandle.current())).isNotEmpty();

        Numbered.post(server.bus, 1, 0, 300_000);
        Thread.currentThread().interrupt();
        server.bridge.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(ada.count(1)).isEqualTo(300_000);
        assertThat(ada.awaitEvent("server", LEFT).reason()).isEqualTo("\"server\" closed");
        assertThat(server.awaitEvent("ada", LEFT).reason()).isEqualTo("\"server\" closed");
        assertThat(server.bridge.peers()).isEmpty();
        assertThat(server.bridge.awaitPeers(1, 1, TimeUnit.DAYS)).isFalse();

        ada.bridge.close();
        Set<Thread> left = new HashSet<>(Thread.getAllStackTraces().keySet());
        left.removeAll(before);
        assertThat(left).extracting(Thread::getName).containsOnly("tickbus-test");
        assertThat(directoriesOf(ProcessHandle.current())).isEmpty();
        assertThat(server.bus.stats().inboxes()).hasSize(1);
        closing(Bridge.of(server.bus, "server").listen(address));
    }

    @Test
    void closeGivesUpOnAPeerThatTakesNothingAndSaysSo() throws Exception {
        String address = Way.UDP.freeAddress();
        Node server =
                node("server", hasty(), bridge -> bridge.receive(Numbered.TOPIC).listen(address));
        closing(server.bus.openInbox("stuck"));
        Node ada = node("ada", hasty(), bridge -> bridge.send(Numbered.TOPIC).connect(address));
        Waits.forPeers(ada.bridge, 1);
        Numbered.post(ada.bus, 1, 0, 20_000);

        ada.bridge.close();

        assertThat(ada.awaitEvent("server", LEFT).reason()).contains("closed before", "confirmed");
        assertThat(bridgeThreads()).as("the server's thread and its waker").hasSize(2);
    }

    @Test
    void bridgeEndsWithItsBusAndSendsWhatWasPosted() throws Exception {
        String address = Way.IPC.freeAddress();
        Node server = node("server", bridge -> bridge.receive(Numbered.TOPIC).listen(address));
        Node ada = node("ada", patient(), bridge -> bridge.send(Numbered.TOPIC).connect(address));
        Waits.forPeers(ada.bridge, 1);
        Numbered.post(ada.bus, 1, 0, 50_000);

        ada.bus.close();

        server.awaitEvent("ada", LEFT);
        server.awaitNumbered(1, 50_000);
        Waits.until(() -> bridgeThreads().size() == 1, BridgeFixture::bridgeThreads);
        assertThat(ada.failures).isEmpty();
    }
}
