package io.tickbus.aeron;

import com.google.errorprone.annotations.CheckReturnValue;
import io.aeron.Aeron;
import io.tickbus.Bus;
import io.tickbus.Topic;
import io.tickbus.aeron.internal.session.Pump;
import io.tickbus.aeron.internal.session.Settings;
import io.tickbus.aeron.internal.transport.Address;
import io.tickbus.aeron.internal.transport.JvmFlag;
import io.tickbus.aeron.internal.transport.Transport;
import io.tickbus.internal.util.Checks;
import io.tickbus.internal.util.Text;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Mirrors chosen topics between this bus and others, in other processes or on other machines. Any thread may call any
 * of its methods.
 *
 * <pre>{@code
 * Bridge server = Bridge.of(bus, "server").send(Moved.TOPIC).receive(Key.TOPIC).listen("127.0.0.1:40123");
 * Bridge client = Bridge.of(bus, "ada").send(Key.TOPIC).receive(Moved.TOPIC).connect("127.0.0.1:40123");
 * }</pre>
 *
 * <p>Between its {@code JOINED} and its {@code LEFT} on {@link #EVENTS}, a peer's messages arrive once each and in its
 * order, its retained values first, with its name as their {@linkplain io.tickbus.Message#origin origin}. No message is
 * sent to the peer that it came from. Either side may start first or restart.
 *
 * <p>One daemon thread does all the work, and no post waits for it. A peer that falls too far behind is dropped. The
 * bridge's own failures go to the bus's {@linkplain Bus.Builder#onError onError}, or else to the log.
 *
 * <p>The JVM needs {@code --add-opens java.base/jdk.internal.misc=ALL-UNNAMED}, or {@code =org.agrona} on the module
 * path.
 */
public final class Bridge implements AutoCloseable {
    /** Tells the local bus who joined, left or was refused. It cannot itself be sent or received. */
    public static final Topic<PeerEvent> EVENTS = Topic.of("tickbus.bridge.events", PeerEvent.class);

    private final Settings settings;
    private final Pump pump;

    private Bridge(Settings settings) {
        this.settings = settings;
        pump = new Pump(settings, EVENTS, this);
    }

    /**
     * Starts the settings of a bridge.
     *
     * @param name what the other side knows this one by; a listener and its peers must all differ in it
     */
    @CheckReturnValue
    public static Builder of(Bus bus, String name) {
        return new Builder(Checks.given(bus, "bus"), Checks.name(name, "bridge name"));
    }

    /**
     * Waits until at least {@code count} peers have joined. What is posted afterwards, here or by them, crosses.
     *
     * @return false if the time ran out, or the bridge closed
     * @throws InterruptedException if the caller is interrupted before or while it waits
     */
    public boolean awaitPeers(int count, long timeout, TimeUnit unit) throws InterruptedException {
        Checks.notNegative(count, "count");
        return pump.roster().await(count, Checks.nanos(timeout, unit));
    }

    /** Returns the names of the peers now joined, the oldest first. A connector's only peer is its listener. */
    @CheckReturnValue
    public List<String> peers() {
        return pump.roster().names();
    }

    /** Takes a snapshot of the bridge's counters, without stopping it. This allocates. */
    @CheckReturnValue
    public BridgeStats stats() {
        return new BridgeStats(pump.counters());
    }

    /**
     * Sends what was posted before this call, and waits until the peers have it, for at most the bus's
     * {@linkplain Bus.Builder#closeTimeout closeTimeout}. It then ends the thread and deletes the files. The reason of
     * each peer's {@code LEFT} tells if the time ran out. Called by {@code onError} on the bridge's thread, it does not
     * wait. A bridge also closes, unawaited, when its bus does.
     *
     * @throws IllegalStateException if the game's own code, such as {@code onError}, keeps the thread past that time
     */
    @Override
    public void close() {
        pump.close();
    }

    @Override
    public String toString() {
        return "bridge " + Text.quote(settings.name()) + (settings.site().listens() ? " on " : " to ")
                + settings.site().address();
    }

    /** The settings of a bridge. A builder is for one thread, and may start any number of bridges. */
    public static final class Builder {
        private static final Duration SHORTEST_TIMEOUT = Duration.ofMillis(100);
        private static final Duration LONGEST_TIMEOUT = Duration.ofDays(365);

        private final Bus bus;
        private final String name;
        private final Set<Topic<?>> send = new LinkedHashSet<>();
        private final Set<Topic<?>> receive = new LinkedHashSet<>();
        private boolean trustNetwork;
        private Duration peerTimeout = Duration.ofSeconds(10);
        private @Nullable Path sharedDriver;

        private Builder(Bus bus, String name) {
            this.bus = bus;
            this.name = name;
        }

        /** Sends these topics to each peer that receives them. Calls add up, to at most 8,192 topics. */
        public Builder send(Topic<?>... topics) {
            return add(topics, send);
        }

        /** Lets peers post these topics here, and no others. Calls add up, to at most 8,192 topics. */
        public Builder receive(Topic<?>... topics) {
            return add(topics, receive);
        }

        private Builder add(Topic<?>[] topics, Set<Topic<?>> chosen) {
            Set<Topic<?>> all = new LinkedHashSet<>(chosen);
            for (Topic<?> topic : Checks.given(topics, "topics")) {
                all.add(Checks.given(topic, "topic"));
            }
            if (all.contains(EVENTS)) {
                throw new IllegalArgumentException(
                        "Bridge.EVENTS stays on its own bus; to pass events on, post them on a topic of your own");
            }
            if (all.size() > Settings.MAX_TOPICS) {
                throw new IllegalArgumentException(all.size() + " topics are too many for one bridge; pass at most "
                        + Settings.MAX_TOPICS + ", and the rest to another");
            }
            chosen.addAll(all);
            return this;
        }

        /**
         * Allows an address that is not loopback. Nothing is authenticated or encrypted: whoever can reach the port can
         * read what is sent and post what is received. So use a private network or a VPN.
         */
        public Builder trustNetwork() {
            trustNetwork = true;
            return this;
        }

        /**
         * Sets how long a peer may be silent, or take nothing while over a megabyte waits for it, before it has left.
         *
         * @param timeout at least 100 ms; by default 10 seconds
         */
        public Builder peerTimeout(Duration timeout) {
            if (Checks.given(timeout, "peerTimeout").compareTo(SHORTEST_TIMEOUT) < 0) {
                throw new IllegalArgumentException(
                        "peerTimeout " + timeout + " is below 100 ms; try Duration.ofSeconds(10)");
            }
            peerTimeout = timeout.compareTo(LONGEST_TIMEOUT) > 0 ? LONGEST_TIMEOUT : timeout;
            return this;
        }

        /**
         * Uses the media driver that {@code client} is connected to, and embeds none. The bridge connects to it by
         * itself, and closes neither. With an {@code ipc:} address, both sides must be given the same driver.
         */
        public Builder aeron(Aeron client) {
            if (Checks.given(client, "Aeron client").isClosed()) {
                throw new IllegalArgumentException("the Aeron client is closed; pass one that is connected");
            }
            sharedDriver = Path.of(client.context().aeronDirectoryName()).toAbsolutePath();
            return this;
        }

        /**
         * Starts a bridge that serves up to 128 connectors. It passes on to the others a topic that it both receives
         * and sends.
         *
         * @param address {@code host:port} for UDP, or {@code ipc:name} for shared memory
         * @throws IllegalArgumentException if the address is malformed, or not loopback on an untrusted network
         * @throws IllegalStateException if it is in use, or the JVM lacks the flag
         * @throws io.tickbus.BusClosedException if the bus is closed
         */
        public Bridge listen(String address) {
            return start(address, true);
        }

        /**
         * Starts a bridge that joins the listener at {@code address} whenever there is one. It does not wait for that,
         * and fails as {@link #listen} does.
         */
        public Bridge connect(String address) {
            return start(address, false);
        }

        private Bridge start(String address, boolean listens) {
            Address parsed = Address.parse(Checks.given(address, "address"), trustNetwork);
            JvmFlag.require();
            Transport.Site site = new Transport.Site(parsed, listens, sharedDriver, peerTimeout.toNanos());
            Bridge bridge = new Bridge(new Settings(bus, name, List.copyOf(send), List.copyOf(receive), site));
            bridge.pump.start();
            return bridge;
        }
    }
}
