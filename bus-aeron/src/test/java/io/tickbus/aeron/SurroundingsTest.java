package io.tickbus.aeron;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.aeron.Aeron;
import io.aeron.driver.MediaDriver;
import io.tickbus.Bus;
import java.io.File;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.agrona.IoUtil;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A bridge on a machine that is not as one would wish. */
class SurroundingsTest extends BridgeFixture {
    /** Connects many peers at once, and prints what became of them when each has been told. */
    static final class Crowd {
        public static void main(String[] arguments) throws Exception {
            String address = Way.valueOf(arguments[0]).freeAddress();
            Node server =
                    new Node("server", Bus.builder(), bridge -> mirror(bridge).listen(address));
            List<Node> peers = new ArrayList<>();
            for (int count = 0; count < Integer.parseInt(arguments[1]); count++) {
                peers.add(new Node(
                        "peer " + count,
                        Bus.builder(),
                        bridge -> bridge.receive(Numbered.TOPIC).connect(address)));
            }
            Waits.until(() -> peers.stream().noneMatch(peer -> peer.events.isEmpty()), () -> server.events);
            Waits.forPeers(server.bridge, 1);

            // Enough to touch every page of every stream to those that have joined.
            List<Node> joined = peers.stream()
                    .filter(peer -> !peer.bridge.peers().isEmpty())
                    .toList();
            Numbered.post(server.bus, 1, 0, 700_000);
            for (Node peer : joined) {
                peer.awaitNumbered(1, 700_000);
            }
            peers.add(server);
            peers.forEach(
                    node -> node.events.forEach(event -> System.out.println(event.kind() + " " + event.reason())));
            peers.forEach(node -> node.failures.forEach(System.out::println));
            System.out.println("done");
        }
    }

    /** Runs a command with a {@code /dev/shm} of its own, which no other process sees. */
    private static List<String> withSharedMemoryOf(int megabytes) {
        String mount = "mount -t tmpfs -o size=" + megabytes + "m tmpfs /dev/shm && exec \"$@\"";
        return List.of("unshare", "--user", "--map-root-user", "--mount", "sh", "-c", mount, "sh");
    }

    private Child withSharedMemoryOf(int megabytes, Class<?> main, String... arguments) throws Exception {
        List<String> trial = new ArrayList<>(withSharedMemoryOf(megabytes));
        trial.add("true");
        assumeTrue(new ProcessBuilder(trial).start().waitFor() == 0, "this user may not make a mount namespace");
        String classPath = System.getProperty("java.class.path");
        return closing(new Child(withSharedMemoryOf(megabytes), Child.FLAG, classPath, main, arguments));
    }

    @Tag("own-jvm")
    @EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux keeps these files in a memory of a size of its own")
    @Test
    void peerThatDoesNotFitInSharedMemoryIsRefusedInWords() throws Exception {
        crowd(Way.IPC, 8, 32);
    }

    @Tag("long")
    @Tag("own-jvm")
    @EnabledOnOs(OS.LINUX)
    @ParameterizedTest
    @CsvSource({"IPC, 20, 64", "UDP, 20, 64", "UDP, 8, 48", "UDP, 12, 128"})
    void crowd(Way way, int peers, int megabytes) throws Exception {
        Child child = withSharedMemoryOf(megabytes, Crowd.class, way.name(), "" + peers);
        child.awaitEnd();

        assertThat(child.lines)
                .endsWith("done")
                .contains("JOINED ")
                .anyMatch(line -> line.startsWith("REFUSED"))
                .allMatch(line -> line.matches("done|JOINED |REFUSED .*not enough space in /dev/shm.*--shm-size.*"));
    }

    @Tag("own-jvm")
    @EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux keeps these files in a memory of a size of its own")
    @Test
    void listenerThatDoesNotFitSaysSo() throws Exception {
        Child child = withSharedMemoryOf(8, BadSetupTest.Listen.class, Way.IPC.freeAddress());
        child.awaitEnd();

        assertThat(child.lines).singleElement().asString().contains("refused", "not enough space in /dev/shm");
    }

    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows does not delete a file that is mapped")
    @OnBothWays
    void deletedFolderIsReportedAndItsPeersCarryOn(Way way) throws Exception {
        String address = way.freeAddress();
        Node server = node("server", bridge -> mirror(bridge).listen(address));
        Path folder = directoriesOf(ProcessHandle.current()).get(0);
        Node ada = joined("ada", bridge -> mirror(bridge).connect(address));

        IoUtil.delete(folder.toFile(), false);

        Waits.until(() -> !server.failures.isEmpty(), () -> server.events);
        assertThat(server.failures.get(0).getCause()).hasMessageContainingAll(folder.toString(), "deleted");
        server.reach(ada);
        assertThat(ada.events).hasSize(1);
        if (way == Way.IPC) {
            ada.close();
        }
        server.reach(joined("bob", bridge -> mirror(bridge).connect(address)));
        assertThat(server.failures).hasSize(1);
        closeAll();
        assertThat(directoriesOf(ProcessHandle.current())).isEmpty();
    }

    /** On Windows, a bridge's own driver lies in the user's folder, which bears the user's name. */
    @OnBothWays
    void driversFolderMayHaveSpacesAndLettersOutsideAscii(Way way, @TempDir Path temp) throws Exception {
        String name = "driver of Zoë";
        assumeTrue(
                Charset.forName(System.getProperty("native.encoding"))
                        .newEncoder()
                        .canEncode(name),
                "this locale has no such file names");
        Aeron client = clientOf(
                new MediaDriver.Context().aeronDirectoryName(temp.resolve(name).toString()));
        String address = way.freeAddress();

        Node server = node("server", bridge -> mirror(bridge).aeron(client).listen(address));
        Node ada = joined("ada", bridge -> mirror(bridge).aeron(client).connect(address));

        ada.reach(server);
        server.reach(ada);
    }

    /** Sends a message there and back, and prints Aeron's version and the threads that it has started. */
    static final class Echo {
        public static void main(String[] arguments) throws Exception {
            Set<Thread> before = Thread.getAllStackTraces().keySet();
            for (Way way : Way.values()) {
                String address = way.freeAddress();
                try (Node server = new Node(
                                "server",
                                Bus.builder(),
                                bridge -> mirror(bridge).listen(address));
                        Node ada = new Node(
                                "ada", Bus.builder(), bridge -> mirror(bridge).connect(address))) {
                    Waits.forPeers(ada.bridge, 1);
                    ada.reach(server);
                    awaitSleepers(way == Way.UDP ? 2 : 0);
                    server.reach(ada);
                    System.out.println(Thread.getAllStackTraces().keySet().stream()
                            .filter(thread -> !before.contains(thread))
                            .map(Thread::getName)
                            .filter(name -> name.contains("aeron"))
                            .toList());
                }
            }
            System.out.println(MediaDriver.class.getPackage().getImplementationVersion());
        }
    }

    /** The build puts its jars there. */
    @Tag("own-jvm")
    @Test
    void newerAeronWorksAndStartsNoThread() throws Exception {
        String classPath = Path.of("target", "newer-aeron") + File.separator + "*" + File.pathSeparator
                + System.getProperty("java.class.path");
        Child child = closing(new Child(List.of(), Child.FLAG, classPath, Echo.class));
        child.awaitEnd();

        assertThat(child.lines).containsExactly("[]", "[]", "1.51.0");
    }
}
