package io.tickbus.aeron;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tickbus.Batch;
import io.tickbus.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Who hears what, and who may say what. */
class FilterTest extends BridgeFixture {
    private static final Map<String, Long> SEATS = Map.of("ada", 1L, "bob", 2L);

    private final String address = Way.IPC.freeAddress();

    private static boolean isTheirs(String peer, Message<Level> message) {
        return message.hasTarget() && message.target() == SEATS.get(peer);
    }

    private Node server(UnaryOperator<Bridge.Builder> filters) {
        return node("server", bridge -> mirror(filters.apply(bridge)).listen(address));
    }

    private Node player(String name) throws InterruptedException {
        return joined(name, bridge -> mirror(bridge).connect(address));
    }

    @Test
    void refusedMessageLeavesNoTraceLiveOrAtJoiningOrAtJoiningAgain() throws Exception {
        Node server = server(bridge -> bridge.send(Level.TOPIC, FilterTest::isTheirs));
        Level.retain(server.bus, 1, 10);
        Level.retain(server.bus, 3, 30);
        Node ada = player("ada");
        for (int connection = 0; connection < 2; connection++) {
            Node bob = player("bob");
            Level.retain(server.bus, 1, 11);
            server.bus.begin(Level.TOPIC).to(1).set(Level.VALUE, 12).post();
            server.bus.forget(Level.TOPIC, 1);
            server.bus.forget(Level.TOPIC);
            Level.retain(server.bus, 1, 13);
            server.reach(bob);

            assertThat(bob.levelsSeen()).isEmpty();
            Waits.until(() -> bob.bridge.stats().received() > 0, bob.bridge::stats);
            bob.close();
            assertThat(bob.bridge.stats().received()).as("with the forgets").isEqualTo(1);
        }
        server.reach(ada);
        assertThat(ada.levelsSeen()).containsExactly(10, 11, 12, 13, 11, 12, 13);
    }

    @Test
    void forgetReachesThoseWhoHoldAValueAndNoOthers() throws Exception {
        Node server = server(bridge -> bridge.send(Level.TOPIC, (peer, m) -> m.get(Level.VALUE) == SEATS.get(peer)));
        Level.retain(server.bus, 5, 1);
        Level.retain(server.bus, -1, 1);
        Node ada = player("ada");
        Node bob = player("bob");
        Level.retain(server.bus, 5, 2); // it moves out of ada's sight, who keeps what she saw
        Level.retain(server.bus, 6, 2);
        Level.retain(bob.bus, 7, 0);
        bob.reach(server);
        server.reach(ada);
        ada.awaitLevels("5=1", "-1=1");

        for (long target : new long[] {5, -1, 7}) {
            server.bus.forget(Level.TOPIC, target);
        }

        ada.awaitLevels();
        bob.awaitLevels("6=2");
        server.bus.forget(Level.TOPIC);
        bob.awaitLevels();
    }

    @Test
    void everyFilterMustAgreeAndAPlainCallUndoesNone() throws Exception {
        Node server = server(bridge -> bridge.send(Level.TOPIC, (peer, m) -> m.get(Level.VALUE) % 2 == 0)
                .send(Level.TOPIC, (peer, m) -> m.get(Level.VALUE) % 3 == 0)
                .receive(Level.TOPIC, (peer, m) -> m.get(Level.VALUE) > 102)
                .receive(Level.TOPIC, (peer, m) -> m.get(Level.VALUE) < 105));
        Node ada = player("ada");
        IntStream.range(1, 13).forEach(value -> Level.retain(server.bus, 1, value));
        server.reach(ada);
        assertThat(ada.levelsSeen()).containsExactly(6, 12);

        IntStream.range(100, 110).forEach(value -> Level.retain(ada.bus, 2, value));
        ada.reach(server);
        assertThat(server.levelsSeen()).filteredOn(value -> value > 12).containsExactly(103, 104);
    }

    @Test
    void builderThatGoesOnChangesNoBridgeThatItHasStarted() throws Exception {
        Node server = node("server", bridge -> {
            Bridge started = mirror(bridge).listen(address);
            bridge.send(Level.TOPIC, (peer, m) -> false);
            return started;
        });
        Level.retain(server.bus, 1, 10);
        player("ada").awaitLevels("1=10");
    }

    @Test
    void filterOnTheOriginStopsRelaying() throws Exception {
        Node server = server(bridge -> bridge.send(Level.TOPIC, (peer, m) -> m.origin() == null));
        Node ada = player("ada");
        Node bob = player("bob");
        Level.retain(ada.bus, 1, 10);
        server.awaitLevels("1=10");
        Level.retain(server.bus, 2, 20);

        bob.awaitLevels("2=20");
        assertThat(bob.levelsSeen()).containsExactly(20);
    }

    @Test
    void peersMessageIsAskedAboutBeforeItIsPostedOrPassedOn() throws Exception {
        List<String> asked = new CopyOnWriteArrayList<>();
        AtomicReference<Message<Level>> kept = new AtomicReference<>();
        Node server = server(bridge -> bridge.receive(Level.TOPIC, (peer, m) -> {
            asked.add(peer + " " + m.copy().origin() + " "
                    + Thread.currentThread().getName());
            kept.set(m);
            return isTheirs(peer, m);
        }));
        Node ada = player("ada");
        Node bob = player("bob");

        Level.retain(ada.bus, 2, 20);
        Level.retain(ada.bus, 1, 10);
        ada.bus.forget(Level.TOPIC, 2);
        ada.reach(bob);

        assertThat(server.levelsSeen()).containsExactly(10);
        assertThat(bob.levelsSeen()).containsExactly(10);
        assertThat(asked).hasSize(2).allMatch(line -> line.startsWith("ada ada tickbus-bridge"));
        assertThatIllegalStateException().isThrownBy(() -> kept.get().topic());
    }

    @Test
    void peerForgetsOnlyWhatItPostedItself() throws Exception {
        Node server = server(bridge -> bridge.receive(Level.TOPIC, (peer, m) -> true));
        Node ada = player("ada");
        Node bob = player("bob");
        IntStream.rangeClosed(1, 4).forEach(target -> Level.retain(ada.bus, target, 1));
        ada.reach(bob);
        Level.retain(bob.bus, 2, 2);
        bob.reach(server);
        Level.retain(server.bus, 3, 3);
        Level.retainUntargeted(server.bus, 3);
        server.reach(ada);

        Level.retain(ada.bus, 9, 1);
        LongStream.of(9, 1, 2, 3).forEach(target -> ada.bus.forget(Level.TOPIC, target));
        ada.reach(bob);
        assertThat(Level.retainedOn(server.bus)).containsExactly("4=1", "2=2", "3=3", "all=3");

        ada.close();
        Node again = player("ada");
        again.bus.forget(Level.TOPIC);
        again.reach(bob);
        assertThat(Level.retainedOn(server.bus)).containsExactly("2=2", "3=3", "all=3");
        assertThat(Level.retainedOn(bob.bus)).containsExactly("2=2", "3=3", "all=3");
    }

    @Test
    void valueWithNoTargetIsForgottenOnlyIfNobodyElsesGoesWithIt() throws Exception {
        Node server = server(bridge -> bridge.receive(Level.TOPIC, (peer, m) -> true));
        Node ada = player("ada");
        Level.retain(server.bus, 3, 3);
        Level.retainUntargeted(ada.bus, 1);
        ada.bus.forget(Level.TOPIC);
        ada.reach(server);
        server.awaitLevels("3=3", "all=1");

        server.bus.forget(Level.TOPIC, 3);
        ada.bus.forget(Level.TOPIC);
        server.awaitLevels();
    }

    @Test
    void peersForgetSparesAValueThatAnotherPostsInTheSameTurn() throws Exception {
        Node server =
                server(bridge -> bridge.receive(Level.TOPIC, (peer, m) -> true).send(Turnstile.TOPIC, turnstile));
        Node ada = player("ada");
        Node bob =
                joined("bob", bridge -> mirror(bridge).receive(Turnstile.TOPIC).connect(address));
        Level.retainUntargeted(ada.bus, 1);
        ada.reach(server);
        bob.reach(server); // so ada is served first next
        server.bus.post(Turnstile.TOPIC, "hold");
        turnstile.awaitArrival();

        ada.bus.forget(Level.TOPIC);
        Level.retain(bob.bus, 7, 2);
        Waits.until(() -> ada.bridge.stats().sent() == 3 && bob.bridge.stats().sent() == 2, ada.bridge::stats);
        turnstile.release();
        ada.reach(server);
        bob.reach(server);

        assertThat(Level.retainedOn(server.bus)).contains("7=2");
    }

    @Test
    void filterThatThrowsHasSaidNoAndIsReported() throws Exception {
        Error thrown = new StackOverflowError("of the test");
        BiPredicate<String, Message<Level>> filter = (peer, m) -> {
            if (m.get(Level.VALUE) < 0) {
                throw thrown;
            }
            return true;
        };
        Node server = server(bridge -> bridge.send(Level.TOPIC, filter).receive(Level.TOPIC, filter));
        Level.retain(server.bus, 1, -1);
        Node ada = player("ada");
        Level.retain(server.bus, 2, -2);
        Level.retain(server.bus, 3, 3);
        server.reach(ada);
        assertThat(ada.levelsSeen()).containsExactly(3);
        Level.retain(ada.bus, 4, -4);
        Level.retain(ada.bus, 5, 5);
        ada.reach(server);

        assertThat(server.levelsSeen()).containsExactly(-1, -2, 3, 5);
        assertThat(server.failures).extracting(Throwable::getCause).containsExactly(thrown, thrown, thrown);
        assertThat(ada.events).hasSize(1);
    }

    @Test
    void peerWhoseMessagesMakeAFilterThrowHoldsUpNoOther() throws Exception {
        int flood = 20_000;
        Node server = server(bridge -> bridge.receive(Level.TOPIC, (peer, m) -> m.target() == 1));
        Node ada = player("ada");
        Node eve = player("eve");
        Batch untargeted = eve.bus.newBatch(1024);
        IntStream.range(0, flood).forEach(count -> untargeted.begin(Level.TOPIC).post());
        untargeted.flush();
        Waits.until(() -> !server.failures.isEmpty(), server.bridge::stats);

        for (int round = 0; round < 20; round++) {
            ada.reach(server);
        }

        assertThat(server.failures).hasSizeLessThan(flood);
        server.bridge.kick("eve", "or closing would wait for her");
    }

    @Test
    void connectorsFiltersAreAskedWithTheListenersName() throws Exception {
        Node server = server(bridge -> bridge);
        Level.retain(server.bus, 1, 1);
        Level.retain(server.bus, 2, 2);
        BiPredicate<String, Message<Level>> even = (peer, m) -> peer.equals("server") && m.target() % 2 == 0;
        Node ada = joined(
                "ada",
                bridge -> mirror(bridge)
                        .send(Level.TOPIC, even)
                        .receive(Level.TOPIC, even)
                        .connect(address));
        Level.retain(ada.bus, 3, 3);
        Level.retain(ada.bus, 4, 4);
        server.awaitLevels("1=1", "2=2", "4=4");
        ada.awaitLevels("2=2", "3=3", "4=4");

        server.bus.forget(Level.TOPIC);
        ada.awaitLevels("3=3", "4=4");
    }

    /** The model is the user's rule: a peer holds the last value that it was sent of each target, until a forget. */
    @Test
    void peersHoldJustWhatTheRuleGivesThemThroughRandomChanges() throws Exception {
        Node server = server(bridge -> bridge.send(Level.TOPIC, (peer, m) -> sees(peer, m.get(Level.VALUE))));
        Map<String, Node> players = new TreeMap<>(Map.of("ada", player("ada"), "bob", player("bob")));
        Map<String, Map<Long, Integer>> expected = Map.of("ada", new HashMap<>(), "bob", new HashMap<>());
        Random random = new Random(1);
        for (int round = 0; round < 30; round++) {
            for (int step = 0; step < 40; step++) {
                long target = random.nextInt(12) - 2L;
                int value = random.nextInt(100);
                if (value < 2) {
                    server.bus.forget(Level.TOPIC);
                    expected.values().forEach(Map::clear);
                } else if (value < 30) {
                    server.bus.forget(Level.TOPIC, target);
                    expected.values().forEach(held -> held.remove(target));
                } else {
                    Level.retain(server.bus, target, value);
                    expected.keySet().stream()
                            .filter(peer -> sees(peer, value))
                            .forEach(peer -> expected.get(peer).put(target, value));
                }
            }
            for (Map.Entry<String, Node> player : players.entrySet()) {
                server.reach(player.getValue());
                assertThat(Level.retainedOn(player.getValue().bus))
                        .containsExactlyInAnyOrderElementsOf(expected.get(player.getKey()).entrySet().stream()
                                .map(Object::toString)
                                .toList());
            }
        }
    }

    private static boolean sees(String peer, int value) {
        return value % 3 != SEATS.get(peer);
    }
}
