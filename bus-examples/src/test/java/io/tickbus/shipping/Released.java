package io.tickbus.shipping;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.tickbus.BooleanField;
import io.tickbus.Bus;
import io.tickbus.DoubleField;
import io.tickbus.Draft;
import io.tickbus.EnumField;
import io.tickbus.FloatField;
import io.tickbus.Inbox;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.Message;
import io.tickbus.ObjectField;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.aeron.Bridge;
import io.tickbus.record.Recorder;
import io.tickbus.record.Recording;
import io.tickbus.record.Snapshot;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * A game that outlives a release. {@code .ci/compatibility} compiles it against that release, has it write files there
 * and read them here, and bridges it to itself across the two. So it may use only what every such release has.
 */
public final class Released {
    enum Metal {
        IRON,
        GOLD
    }

    record Coin(Metal metal, int count) {}

    record Chest(String name, List<Coin> coins, Map<String, Long> marks, Lock lock) {}

    /** Stored by its private fields, unlike a record. */
    static final class Lock {
        private int[] pins = {};

        @Override
        public String toString() {
            return Arrays.toString(pins);
        }
    }

    interface Found {
        Topic<Found> TOPIC = Topic.named("released.found");
        IntField<Found> NUMBER = TOPIC.intField("number");
        LongField<Found> PLACE = TOPIC.longField("place");
        FloatField<Found> WEIGHT = TOPIC.floatField("weight");
        DoubleField<Found> DEPTH = TOPIC.doubleField("depth");
        BooleanField<Found> OPEN = TOPIC.booleanField("open");
        EnumField<Found, Metal> KEY = TOPIC.enumField("key", Metal.class);
        ObjectField<Found, Chest> CHEST = TOPIC.objectField("chest", Chest.class);
    }

    private static final Path RECORDING = Path.of("game.recording");
    private static final Path SAVE = Path.of("game.save");
    private static final int PATIENCE_SECONDS = 60;

    private Released() {}

    /** Takes {@code write}, {@code play}, {@code load}, or {@code host} and the class path of a guest. */
    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "write" -> write();
            case "play" -> play();
            case "load" -> load();
            case "host" -> host(args[1]);
            case "guest" -> guest(List.of(args).subList(1, args.length));
            default -> throw new IllegalArgumentException(args[0] + " is not write, play, load, host or guest");
        }
    }

    private static void write() throws IOException {
        try (Bus bus = Bus.create();
                DataOutputStream out = new DataOutputStream(Files.newOutputStream(SAVE))) {
            Inbox main = bus.openInbox("main");
            try (Recorder recorder = Recorder.of(main).note("seed", "42").start(RECORDING)) {
                found(bus, 1).post();
                main.drain();
                main.drain();
                found(bus, 2).retain().post();
                main.drain();
            }
            Timeline timeline = bus.newTimeline();
            timeline.advance(100);
            long once = found(bus, 3).postAfter(timeline, 5);
            found(bus, 4).postEvery(timeline, 3);
            Snapshot.write(out, bus, timeline);
            out.writeLong(once);
        }
    }

    private static void play() throws IOException {
        try (Bus bus = Bus.create()) {
            Inbox main = bus.openInbox("main");
            main.subscribe(Found.TOPIC, m -> System.out.println(describe(m)));
            try (Recording recording = Recording.open(RECORDING)) {
                System.out.println("seed " + recording.notes().get("seed") + ", complete " + recording.isComplete());
                while (recording.playFrame(bus)) {
                    System.out.println("frame");
                    main.drain();
                }
            }
        }
    }

    private static void load() throws IOException {
        Topic.declare(Found.class);
        try (Bus bus = Bus.create();
                DataInputStream in = new DataInputStream(Files.newInputStream(SAVE))) {
            Timeline timeline = bus.newTimeline();
            long once = Snapshot.read(in, bus, timeline).applyAsLong(in.readLong());
            System.out.println("a timer has " + timeline.remaining(once) + " ticks left");
            Inbox main = bus.openInbox("main");
            main.subscribeRetained(Found.TOPIC, m -> System.out.println("at " + timeline.now() + ": " + describe(m)));
            main.drain();
            timeline.advance(6, main);
        }
    }

    /** Listens on shared memory and then on UDP, and prints what it heard and then what its guest did. */
    private static void host(String guestClassPath) throws IOException, InterruptedException {
        List<String> addresses =
                List.of("ipc:released-" + ProcessHandle.current().pid(), "127.0.0.1:" + freePort());
        Process guest = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        guestClassPath,
                        Released.class.getName(),
                        "guest",
                        addresses.get(0),
                        addresses.get(1))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            for (String address : addresses) {
                exchange(address, true);
            }
            guest.getInputStream().transferTo(System.out);
            require(guest.waitFor() == 0, "the guest did not end well");
        } finally {
            guest.destroyForcibly();
        }
    }

    private static void guest(List<String> addresses) throws InterruptedException {
        for (String address : addresses) {
            exchange(address, false);
        }
    }

    /** Each side retains one message before they meet and posts one after, and prints the other's two. */
    private static void exchange(String address, boolean hosting) throws InterruptedException {
        int number = hosting ? 1 : 3;
        BlockingQueue<String> heard = new LinkedBlockingQueue<>();
        try (Bus bus = Bus.create()) {
            bus.startWorker("ears").subscribe(Found.TOPIC, m -> {
                if (m.origin() != null) {
                    heard.add("from " + m.origin() + ": " + describe(m));
                }
            });
            found(bus, number).retain().post();
            Bridge.Builder builder =
                    Bridge.of(bus, hosting ? "host" : "guest").send(Found.TOPIC).receive(Found.TOPIC);
            try (Bridge bridge = hosting ? builder.listen(address) : builder.connect(address)) {
                require(bridge.awaitPeers(1, PATIENCE_SECONDS, SECONDS), "no peer joined on " + address);
                found(bus, number + 1).post();
                for (int messages = 0; messages < 2; messages++) {
                    String line = heard.poll(PATIENCE_SECONDS, SECONDS);
                    require(line != null, "a message did not arrive on " + address);
                    System.out.println(line);
                }
            }
        }
    }

    private static int freePort() throws IOException {
        try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static Draft<Found> found(Bus bus, int number) {
        Lock lock = new Lock();
        lock.pins = new int[] {2, -7};
        return bus.begin(Found.TOPIC)
                .to(-number)
                .set(Found.NUMBER, number)
                .set(Found.PLACE, 1L << 40)
                .set(Found.WEIGHT, 1.5f)
                .set(Found.DEPTH, -0.25)
                .set(Found.OPEN, true)
                .set(Found.KEY, Metal.GOLD)
                .set(Found.CHEST, new Chest("oak", List.of(new Coin(Metal.IRON, 5)), Map.of("age", 300L), lock));
    }

    private static String describe(Message<Found> m) {
        return m.get(Found.NUMBER) + " to " + m.target() + " " + m.get(Found.PLACE) + " " + m.get(Found.WEIGHT) + " "
                + m.get(Found.DEPTH) + " " + m.get(Found.OPEN) + " " + m.get(Found.KEY) + " " + m.get(Found.CHEST);
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException(otherwise);
        }
    }
}
