package io.tickbus.aeron;

import com.google.errorprone.annotations.CheckReturnValue;
import io.aeron.Aeron;
import io.tickbus.Bus;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.aeron.internal.session.Pump;
import io.tickbus.aeron.internal.session.Selection;
import io.tickbus.aeron.internal.session.Settings;
import io.tickbus.aeron.internal.session.Ticket;
import io.tickbus.aeron.internal.transport.Address;
import io.tickbus.aeron.internal.transport.JvmFlag;
import io.tickbus.aeron.internal.transport.Transport;
import io.tickbus.internal.util.Checks;
import io.tickbus.internal.util.Text;
import io.tickbus.record.Codecs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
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
 * sent to the peer that it came from, but a connector that has restarted gets its own retained values back. Either side may start first or restart.
 *
 * <p>One daemon thread does all the work, and no post waits for it. Over UDP a second may stand by, only to wake it. A peer
 * that falls too far behind is dropped. The bridge's own failures go to the bus's {@linkplain Bus.Builder#onError
 * onError}, or else to the log.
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

    /**
     * Sends a peer away. Both sides get {@code LEFT} with the reason, and the connector of the two does not come back by
     * itself. A new bridge of that name may, unless {@link Builder#admit admit} turns it down.
     *
     * <p>This does not wait, and a filter or a handler may call it. The {@code LEFT} is posted here before it returns.
     * No message of the peer follows that, and the peer is sent nothing that is posted later. It gets what was posted
     * earlier, unless it is behind.
     *
     * @param reason for a person to read; it is put on one line, and cut at 1,024 characters
     * @return false if no peer of that name is joined
     */
    public boolean kick(String peer, String reason) {
        return pump.roster().kick(Checks.given(peer, "peer"), Checks.given(reason, "reason"));
    }

    /** Takes a snapshot of the bridge's counters, without stopping it. This allocates. */
    @CheckReturnValue
    public BridgeStats stats() {
        return new BridgeStats(pump.counters());
    }

    /**
     * Sends what was posted before this call, and waits until the peers have it, for at most the bus's
     * {@linkplain Bus.Builder#closeTimeout closeTimeout}. It then ends its threads and deletes the files. The reason of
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
        private final Selection send = new Selection();
        private final Selection receive = new Selection();
        private @Nullable BiPredicate<String, String> admit;
        private Ticket ticket = Ticket.NONE;
        private Codecs codecs = Codecs.builder().build();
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

        /**
         * Sends a topic, but to each peer only the messages that {@code filter} agrees to. It is asked with the peer's
         * name before each message goes to that peer, retained values at joining included. A forget goes only to the
         * peers that have such a value. If a topic has several filters, all must agree, and a plain {@code send} does
         * not undo one.
         *
         * <p>A filter runs on the bridge's thread, a little after the post. So it must not block, and what it reads must
         * be safe to read there. The message is valid only during the call, and the bridge allocates nothing for it. A
         * filter that throws has said no, and is reported.
         */
        public <T> Builder send(Topic<T> topic, BiPredicate<String, Message<T>> filter) {
            return add(topic, filter, send);
        }

        /** Lets peers post these topics here, and no others. Calls add up, to at most 8,192 topics. */
        public Builder receive(Topic<?>... topics) {
            return add(topics, receive);
        }

        /**
         * Lets peers post a topic here, but only the messages that {@code filter} agrees to. It is asked with the peer's
         * name before a message is posted or passed on, and the peer is not told of a no.
         *
         * <p>It is not asked about forgets. On a topic with a filter, a peer can forget only the values that it posted
         * itself. Otherwise all is as for {@link #send(Topic, BiPredicate)}.
         */
        public <T> Builder receive(Topic<T> topic, BiPredicate<String, Message<T>> filter) {
            return add(topic, filter, receive);
        }

        private <T> Builder add(Topic<T> topic, BiPredicate<String, Message<T>> filter, Selection chosen) {
            Checks.given(filter, "filter");
            add(new Topic<?>[] {topic}, chosen);
            chosen.filter(topic, filter);
            return this;
        }

        private Builder add(Topic<?>[] topics, Selection chosen) {
            for (Topic<?> topic : Checks.given(topics, "topics")) {
                if (Checks.given(topic, "topic").equals(EVENTS)) {
                    throw new IllegalArgumentException(
                            "Bridge.EVENTS stays on its own bus; to pass events on, post them on a topic of your own");
                }
            }
            chosen.add(List.of(topics));
            return this;
        }

        /**
         * Has a listener ask {@code test} about each connector, with its name and its {@link #ticket} or an empty string.
         * One that it turns down is {@code REFUSED} before it learns any topic or value, and before it can displace the
         * holder of its name. If there are several tests, all must agree.
         *
         * <p>It runs on the bridge's thread, each time that a connector tries, and must not block. One that throws has
         * said no. That is reported without the exception's message, which might show the ticket.
         */
        public Builder admit(BiPredicate<String, String> test) {
            Checks.given(test, "test");
            admit = admit == null ? test : admit.and(test);
            return this;
        }

        /**
         * Sets what a connector shows to its listener's {@link #admit}. It shows in no log, event or {@code toString},
         * but it crosses unencrypted, so {@link #trustNetwork} still applies.
         *
         * @param ticket at most 8,192 characters
         */
        public Builder ticket(String ticket) {
            if (Checks.given(ticket, "ticket").length() > Ticket.MAX_LENGTH) {
                throw new IllegalArgumentException("the ticket has " + ticket.length()
                        + " characters; shorten it to at most " + Ticket.MAX_LENGTH);
            }
            this.ticket = new Ticket(ticket);
            return this;
        }

        /**
         * Sets the stand-ins and subtypes that objects cross with. Give both sides the same.
         *
         * <p>Both functions of a stand-in run on the bridge's thread, so what they read must be safe to read there. A
         * peer's message whose stand-in cannot be resolved is reported, and not posted.
         */
        public Builder codecs(Codecs codecs) {
            this.codecs = Checks.given(codecs, "codecs");
            return this;
        }

        /**
         * Allows an address that is not loopback. Nothing is encrypted: whoever can see or forge packets on the way can
         * read messages and tickets, and speak as a peer. So use a private network or a VPN.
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
         * @throws IllegalStateException if it is in use, shared memory is full, the JVM lacks the flag, or there is a
         *     {@link #ticket} but no {@link #admit}
         * @throws io.tickbus.BusClosedException if the bus is closed
         */
        public Bridge listen(String address) {
            if (admit == null && !ticket.equals(Ticket.NONE)) {
                throw new IllegalStateException(
                        "a ticket is what a connector shows, and this listener would let anybody"
                                + " in; call admit((name, ticket) -> ...) to check theirs");
            }
            return start(address, true);
        }

        /**
         * Starts a bridge that joins the listener at {@code address} whenever there is one. It does not wait for that,
         * and fails as {@link #listen} does. But if shared memory is full, it posts {@code REFUSED} and keeps trying.
         *
         * @throws IllegalStateException also if there is an {@link #admit}, which only a listener can ask
         */
        public Bridge connect(String address) {
            if (admit != null) {
                throw new IllegalStateException(
                        "only a listener admits peers; leave out admit(...) here, and show a ticket(...) instead");
            }
            return start(address, false);
        }

        private Bridge start(String address, boolean listens) {
            Address parsed = Address.parse(Checks.given(address, "address"), trustNetwork);
            JvmFlag.require();
            Transport.Site site = new Transport.Site(parsed, listens, sharedDriver, peerTimeout.toNanos());
            BiPredicate<String, String> test = admit == null ? (peer, shown) -> true : admit;
            Bridge bridge =
                    new Bridge(new Settings(bus, name, send.copy(), receive.copy(), test, ticket, codecs, site));
            bridge.pump.start();
            return bridge;
        }
    }
}
