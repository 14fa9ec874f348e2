package io.tickbus.internal.inbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.BusFullException;
import io.tickbus.Draft;
import io.tickbus.Handler;
import io.tickbus.Inbox;
import io.tickbus.Publisher;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.FreshLibrary;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Watchlist;
import io.tickbus.harness.Way;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LeakTest extends BusFixture {
    private static final Topic<Object> VALUE = Topic.of("test.value", Object.class);

    private final Watchlist watchlist = new Watchlist();

    @OnInboxAndWorker
    void deliveredObjectIsLetGoWithoutAnotherPost(Kind kind) throws Exception {
        for (Way way : Way.values()) {
            Bus bus = bus(8);
            List<Recipient> receivers = List.of(kind.open(bus, "one"), kind.open(bus, "two"), kind.open(bus, "deaf"));
            AtomicInteger calls = new AtomicInteger();
            receivers.get(0).scope().subscribeAll(m -> calls.incrementAndGet());
            receivers.get(1).scope().subscribeAll(m -> calls.incrementAndGet());

            watchlist.keep(way.post(
                    bus, publisher -> publisher.begin(VALUE).value(watchlist.watch(way + " value", new Object()))));
            watchlist.keep(way.post(bus, publisher -> loaded(publisher, way + " field")));
            for (Recipient receiver : receivers) {
                receiver.deliver();
            }
            assertThat(calls).hasValue(4);
        }
        watchlist.assertAllCollected();
    }

    @OnInboxAndWorker
    void objectIsLetGoAfterGrowthAndAfterAFailure(Kind kind) throws Exception {
        Bus bus = bus(builder(8).onError(failure -> {}));
        Recipient receiver = kind.open(bus);
        receiver.scope().subscribe(VALUE, m -> {
            throw new IOException("failed");
        });
        receiver.hold();
        for (int i = 0; i < 40; i++) {
            bus.post(VALUE, watchlist.watch("message " + i, new Object()));
        }
        receiver.deliver();

        assertThat(bus.stats().growths()).isPositive();
        watchlist.assertAllCollected();
    }

    @Test
    void outgrownRingIsLetGoByAnInboxThatNoLongerTakesStretches() {
        use(builder(8));
        Inbox inbox = watchlist.keep(bus.openInbox("game"));
        inbox.subscribe(Ping.TOPIC, m -> {});
        ping(0);
        watchlist.watch("the first ring", InboxCore.of(inbox).source.reader.ringWith(0));
        inbox.drain();
        inbox.newScope().pause();

        for (int i = 0; i < 20; i++) {
            ping(i);
        }
        inbox.drain();

        assertThat(bus.stats().growths()).isPositive();
        watchlist.assertAllCollected();
    }

    @Test
    void objectThatIsNeverDeliveredIsLetGo() {
        loaded(bus(8), "posted with no inbox").post();

        Bus dropping = bus(8);
        Inbox closed = dropping.openInbox("closed");
        loaded(dropping, "in the backlog of a closed inbox").post();
        closed.close();

        Bus full = bus(builder(8).maxCapacity(8));
        Inbox stalled = full.openInbox("stalled");
        Ping.post(full, 0, 8);
        assertThat(loaded(full, "refused by tryPost").tryPost()).isFalse();
        assertThatExceptionOfType(BusFullException.class)
                .isThrownBy(() -> loaded(full, "refused by post").post());

        Timeline running = full.newTimeline();
        assertThat(running.cancel(loaded(full, "in a cancelled timer").postEvery(running, 5)))
                .isTrue();
        Timeline ended = full.newTimeline();
        assertThat(loaded(full, "on a closed timeline").postAfter(ended, 5)).isNotZero();
        ended.close();

        Batch batch = full.newBatch(4);
        assertThat(loaded(batch, "in a batch's abandoned draft")).isNotNull();
        assertThat(loaded(full, "in an abandoned draft")).isNotNull();

        watchlist.keep(List.of(closed, stalled, running, ended, batch));
        watchlist.assertAllCollected();
    }

    @OnInboxAndWorker
    void unloadedPluginCanBeCollectedAndItsNextCopyWorks(Kind kind) throws Exception {
        // The first copy gets a class generated for its handlers, and the second gets them counted.
        for (boolean profiling : List.of(false, true)) {
            Bus bus = bus(builder(64).profiling(profiling));
            Recipient receiver = kind.open(bus);
            runPlugin(bus, receiver);
            receiver.deliver();
            watchlist.assertAllCollected();
        }
    }

    @OnInboxAndWorker
    void tracingPinsNoValueHandlerThreadOrPlugin(Kind kind) throws Exception {
        Bus bus = bus(builder(64).tracing(4096));
        Recipient receiver = kind.open(bus);
        Timeline time = watchlist.keep(bus.newTimeline());
        runPlugin(bus, receiver);
        setTimerForAThreadThatEnds(bus, receiver, time);

        assertThat(time.pending()).isOne();
        watchlist.assertAllCollected();
    }

    private void setTimerForAThreadThatEnds(Bus bus, Recipient receiver, Timeline time) throws Exception {
        try (Scope scope = receiver.scope().newScope()) {
            scope.subscribe(
                    VALUE,
                    watchlist.<Handler<Object>>watch(
                            "a handler", m -> Ping.draft(bus, 1).postAfter(time, 1)));
            Object value = watchlist.watch("a value", new Object());
            Thread poster = watchlist.watch("a thread", new Thread(() -> bus.post(VALUE, value)));
            poster.start();
            poster.join();
            receiver.deliver();
        }
    }

    private void runPlugin(Bus bus, Recipient receiver) throws Exception {
        ClassLoader loader = watchlist.watch("the plugin's class loader", new PluginLoader());
        try (Scope scope = receiver.scope().newScope()) {
            Object plugin = loader.loadClass(Plugin.class.getName())
                    .getConstructor(Bus.class, Scope.class, int.class)
                    .newInstance(bus, scope, Ping.HOT);
            receiver.deliver();

            assertThat(plugin.getClass().getClassLoader()).isSameAs(loader);
            assertThat(((Supplier<?>) plugin).get())
                    .isEqualTo(Map.of("FIRE Wand[charges=3]", Ping.HOT, "Wand[charges=4]", 1));
        }
    }

    @Test
    @Tag(OwnJvm.TAG)
    void memoryReturnsAfterAMillionEntityScopesHaveClosed() throws Exception {
        assertThat(OwnJvm.run(EntityChurn.class, "-Xms1g", "-Xmx1g", "-Xmn700m", "-XX:MarkSweepAlwaysCompactCount=1")
                        .lines())
                .hasSize(2 * Kind.values().length)
                .allSatisfy(line -> assertThat(Long.parseLong(line.split(" ", 2)[0]))
                        .as(line)
                        .isBetween(-EntityChurn.ENTITIES / 2L, EntityChurn.ENTITIES / 2L));
    }

    private Draft<Ping> loaded(Publisher publisher, String label) {
        return publisher.begin(Ping.TOPIC).set(Ping.CARGO, watchlist.watch(label, new byte[10 << 20]));
    }

    /** Defines its own copy of {@link Plugin} and of the classes in it. */
    private static final class PluginLoader extends FreshLibrary {
        @Override
        protected boolean isCopied(String name) {
            return name.startsWith(Plugin.class.getName());
        }
    }
}
