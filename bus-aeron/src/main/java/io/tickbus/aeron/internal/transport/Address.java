package io.tickbus.aeron.internal.transport;

import io.aeron.ChannelUriStringBuilder;
import io.aeron.CommonContext;
import io.aeron.Image;
import io.aeron.driver.media.NetworkUtil;
import io.aeron.logbuffer.LogBufferDescriptor;
import io.aeron.protocol.DataHeaderFlyweight;
import io.tickbus.internal.util.Text;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a listener is, and the Aeron channels that lead there and back. */
public sealed interface Address {
    /** A third of a stream's buffer. An eighth of it is the largest frame. */
    int TERM_LENGTH = 1 << 20;
    /** The size of a packet that stays on this machine. */
    int LOCAL_MTU = 8192;
    /** Fits an Ethernet frame, with room for a VPN's headers. */
    int NETWORK_MTU = 1408;

    /** Parses what a user gave. Unless the network is trusted, this looks up no name. */
    static Address parse(String text, boolean trustNetwork) {
        return text.startsWith("ipc:") ? Ipc.parse(text) : Udp.parse(text, trustNetwork);
    }

    default int mtu() {
        return LOCAL_MTU;
    }

    /** Returns the longest frame that travels in one packet. */
    default int packetLength() {
        return mtu() - DataHeaderFlyweight.HEADER_LENGTH;
    }

    /** Returns how many more streams this machine must hold before a connector that has greeted can be answered. */
    default int streamsHereForAnAnswer() {
        return 1;
    }

    /** Returns the channel on which connectors write and the listener reads. */
    String listenerChannel();

    /** Returns the stream on that channel. It is positive, and those that lead back are negative. */
    int listenerStream();

    /** Returns the channel on which a connector reads. */
    String connectorChannel();

    /** Returns the channel that leads back to the connector that writes {@code image} and reads on {@code port}. */
    String channelBackTo(Image image, int port);

    /** Returns the same for a connector that will only be refused, which may take less memory. */
    default String channelToRefuse(Image image, int port) {
        return channelBackTo(image, port);
    }

    // These two are not private, since ProGuard would then give them an access that no interface may have.

    /** A file that is not sparse has all its memory from the start. See {@link Space}. */
    static ChannelUriStringBuilder channel(String media, int mtu) {
        return new ChannelUriStringBuilder()
                .media(media)
                .termLength(TERM_LENGTH)
                .sparse(false)
                .mtu(mtu);
    }

    static IllegalArgumentException bad(String text, String problemAndFix) {
        return new IllegalArgumentException("address " + Text.quote(text) + " " + problemAndFix);
    }

    /** A name in this machine's shared memory. */
    record Ipc(String name) implements Address {
        private static final Pattern FORM = Pattern.compile("ipc:([\\w.-]{1,100})");

        private static Ipc parse(String text) {
            Matcher form = FORM.matcher(text);
            if (!form.matches()) {
                throw bad(text, "needs a name of 1 to 100 letters, digits, '.', '_' and '-'; try ipc:game");
            }
            return new Ipc(form.group(1));
        }

        @Override
        public String listenerChannel() {
            return channel(CommonContext.IPC_MEDIA, LOCAL_MTU).build();
        }

        /** On a shared driver, only the stream tells one name from another. */
        @Override
        public int listenerStream() {
            return (int) (Claim.hash(name) % Integer.MAX_VALUE) + 1;
        }

        @Override
        public String connectorChannel() {
            return CommonContext.IPC_CHANNEL;
        }

        @Override
        public String channelBackTo(Image image, int port) {
            return listenerChannel();
        }

        @Override
        public String channelToRefuse(Image image, int port) {
            return channel(CommonContext.IPC_MEDIA, LOCAL_MTU)
                    .termLength(LogBufferDescriptor.TERM_MIN_LENGTH)
                    .build();
        }

        @Override
        public String toString() {
            return "ipc:" + name;
        }
    }

    /** A UDP port. */
    record Udp(InetAddress host, int port) implements Address {
        private static final int STREAM = 0x5442;
        /** Aeron's default overflows on one peer's full window. The system cuts this to what it allows. */
        private static final int SOCKET_BUFFER = 2 << 20;

        private static final int MAX_PORT = 65_535;
        private static final Pattern FORM = Pattern.compile("(\\[[\\p{XDigit}:.]{2,45}]|[\\w.-]{1,253}):(\\d{1,9})");
        private static final String BYTE = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
        private static final Pattern IPV4 = Pattern.compile("(" + BYTE + "\\.){3}" + BYTE);
        private static final Pattern NUMERIC = Pattern.compile("[\\d.]+");

        private static Udp parse(String text, boolean trustNetwork) {
            Matcher form = FORM.matcher(text);
            if (!form.matches()) {
                throw bad(text, "is neither host:port nor ipc:name; try 127.0.0.1:40123, [::1]:40123 or ipc:game");
            }
            int port = Integer.parseInt(form.group(2));
            if (port < 1 || port > MAX_PORT) {
                throw bad(text, "has a port out of range; pass host:port with a port of 1 to " + MAX_PORT);
            }
            String name = form.group(1).equalsIgnoreCase("localhost") ? "127.0.0.1" : form.group(1);
            boolean literal = name.contains(":") || IPV4.matcher(name).matches();
            if (!literal && (name.startsWith("[") || NUMERIC.matcher(name).matches())) {
                throw bad(text, "has no valid IP address; pass host:port, such as 127.0.0.1:40123");
            }
            if (!trustNetwork && !(literal && resolve(name, text).isLoopbackAddress())) {
                throw bad(
                        text,
                        "is not loopback, and a bridge neither authenticates nor encrypts;"
                                + " use 127.0.0.1, or call trustNetwork() if the network is private or a VPN");
            }
            InetAddress host = resolve(name, text);
            if (host.isMulticastAddress()) {
                throw bad(text, "is multicast; pass the listener's own host:port");
            }
            return new Udp(host, port);
        }

        private static InetAddress resolve(String name, String text) {
            try {
                return InetAddress.getByName(name);
            } catch (UnknownHostException unknown) {
                throw bad(text, "names no known host; check the spelling, or pass host:port with an IP address");
            }
        }

        @Override
        public int mtu() {
            return host.isLoopbackAddress() ? LOCAL_MTU : NETWORK_MTU;
        }

        /** On loopback, the listener's two as well. */
        @Override
        public int streamsHereForAnAnswer() {
            return host.isLoopbackAddress() ? 3 : 1;
        }

        @Override
        public String listenerChannel() {
            return channelTo(toString());
        }

        @Override
        public int listenerStream() {
            return STREAM;
        }

        @Override
        public String connectorChannel() {
            boolean v6 = host instanceof Inet6Address;
            String local = host.isLoopbackAddress() ? (v6 ? "[::1]" : "127.0.0.1") : (v6 ? "[::]" : "0.0.0.0");
            return channelTo(local + ":0");
        }

        /** Goes by where the packets came from, so that no peer can point the listener at another host. */
        @Override
        public String channelBackTo(Image image, int port) {
            String source = image.sourceIdentity();
            String from = source.substring(0, source.lastIndexOf(':'));
            return channelTo((from.contains(":") && !from.startsWith("[") ? "[" + from + "]" : from) + ":" + port);
        }

        private String channelTo(String endpoint) {
            return channel(CommonContext.UDP_MEDIA, mtu())
                    .endpoint(endpoint)
                    .socketRcvbufLength(SOCKET_BUFFER)
                    .build();
        }

        @Override
        public String toString() {
            return NetworkUtil.formatAddressAndPort(host, port);
        }
    }
}
