package io.tickbus.aeron;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import io.aeron.Aeron;
import io.aeron.driver.MediaDriver;
import io.tickbus.Bus;
import io.tickbus.BusClosedException;
import io.tickbus.Topic;
import io.tickbus.aeron.internal.transport.Address;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadSetupTest extends BridgeFixture {
    private final Bus bus = closing(Bus.create());
    private final Bridge.Builder builder = Bridge.of(bus, "server");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "40123",
                "127.0.0.1",
                "127.0.0.1:",
                "127.0.0.1:0",
                "127.0.0.1:65536",
                "127.0.0.256:40123",
                "::1:40123",
                "[::1::1]:40123",
                "127.0.0.1:40123|mtu=64",
                "aeron:ipc"
            })
    void badAddressIsNamedWithTheRightForm(String address) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.listen(address))
                .withMessageContainingAll('"' + address + '"', "host:port");
        assertNothingWasOpened();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ipc:", "ipc:../game", "ipc:a b", "ipc:a\nb"})
    void badSharedMemoryNameIsRefusedOnOneLine(String address) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.connect(address))
                .withMessageContaining("try ipc:game")
                .withMessageNotContaining("\n");
        assertNothingWasOpened();
    }

    /** Asks the parser alone, which opens no socket, so that even a broken guard would send nothing. */
    @ParameterizedTest
    @ValueSource(strings = {"192.0.2.1:40123", "0.0.0.0:40123", "[2001:db8::1]:40123", "[::]:40123"})
    void addressBeyondLoopbackNeedsTrust(String address) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Address.parse(address, false))
                .withMessageContainingAll(address, "trustNetwork()", "VPN");
        assertThat(Address.parse(address, true).mtu()).isEqualTo(Address.NETWORK_MTU);
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost:40123", "127.1.2.3:1", "[::1]:65535"})
    void loopbackNeedsNoTrust(String address) {
        assertThat(Address.parse(address, false).mtu()).isEqualTo(Address.LOCAL_MTU);
    }

    /** Tries to listen, and prints how that fails. */
    static final class Listen {
        public static void main(String[] arguments) {
            try (Bus bus = Bus.create()) {
                Bridge.of(bus, "server").listen(arguments[0]).close();
            } catch (IllegalStateException | IllegalArgumentException refusal) {
                System.out.println("refused: " + refusal.getMessage());
            }
        }
    }

    @Test
    void missingFlagIsNamed() throws Exception {
        Child child = closing(new Child(List.of(), Listen.class, Way.IPC.freeAddress()));
        assertThat(child.awaitLine("refused")).contains(String.join(" ", Child.FLAG));
    }

    /** The child has no flag, so it can open no socket, and its only source of names is a file that does not exist. */
    @Test
    void hostNameIsRefusedWithoutTrustAndWithoutLookingItUp() throws Exception {
        List<String> noResolver = List.of("-Djdk.net.hosts.file=no-such-hosts-file");
        Child child = closing(new Child(noResolver, Listen.class, "game.invalid:40123"));
        assertThat(child.awaitLine("refused")).contains("game.invalid", "trustNetwork()");
    }

    @OnBothWays
    void addressInUseIsNamedAndItsHolderGoesOn(Way way) throws Exception {
        String address = way.freeAddress();
        Node holder = node("holder", bridge -> bridge.listen(address));

        assertThatIllegalStateException()
                .isThrownBy(() -> builder.listen(address))
                .withMessageContainingAll(address, "is in use", "pick another");
        assertThat(bus.stats().inboxes()).isEmpty();
        assertThat(directoriesOf(ProcessHandle.current())).hasSize(1);

        closing(builder.connect(address));
        Waits.forPeers(holder.bridge, 1);
    }

    @Test
    void portInUseOnTheUsersDriverIsNamedToo() {
        String address = Way.UDP.freeAddress();
        Aeron client = clientOf(new MediaDriver.Context());
        node("holder", bridge -> bridge.aeron(client).listen(address));

        assertThatIllegalStateException()
                .isThrownBy(() -> builder.aeron(client).listen(address))
                .withMessageContainingAll(address, "is in use");
    }

    @Test
    void badSettingsAreRefusedAtOnce() {
        assertThatIllegalArgumentException().isThrownBy(() -> builder.receive(Bridge.EVENTS));
        assertThatIllegalArgumentException().isThrownBy(() -> builder.peerTimeout(Duration.ZERO));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Bridge.of(bus, " ").trustNetwork());
        assertThatNullPointerException().isThrownBy(() -> builder.send(Level.TOPIC, (Topic<?>) null));
        bus.close();
        assertThatExceptionOfType(BusClosedException.class).isThrownBy(() -> builder.listen(Way.IPC.freeAddress()));
        assertNothingWasOpened();
    }

    private void assertNothingWasOpened() {
        assertThat(bus.stats().inboxes()).isEmpty();
        assertThat(bridgeThreads()).isEmpty();
        assertThat(directoriesOf(ProcessHandle.current())).isEmpty();
    }
}
