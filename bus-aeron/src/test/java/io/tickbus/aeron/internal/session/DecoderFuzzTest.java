package io.tickbus.aeron.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Field;
import io.tickbus.Inbox;
import io.tickbus.Topic;
import io.tickbus.aeron.Bridge;
import io.tickbus.aeron.Damage;
import io.tickbus.aeron.internal.transport.Address;
import io.tickbus.aeron.internal.transport.Transport;
import io.tickbus.record.Codecs;
import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.RowWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Feeds damaged frames to what decodes them, with no Aeron between. Only a {@link CodecException} may come out. */
class DecoderFuzzTest {
    private static final Topic<Object> FIELDS = Topic.named("fuzz.a");
    /** One bit from a topic that is received. */
    private static final Topic<Object> BARRED = Topic.named("fuzz.c");

    private static final Topic<Path> VALUE = Topic.of("fuzz.value", Path.class);
    private static final List<Field<Object>> EVERY_KIND = List.of(
            FIELDS.intField("i"),
            FIELDS.longField("l"),
            FIELDS.floatField("f"),
            FIELDS.doubleField("d"),
            FIELDS.booleanField("b"),
            FIELDS.enumField("e", Thread.State.class),
            FIELDS.objectField("o", String.class));

    private static final byte[] KICKS_REASON = {6, 'r', 'u', '\n', (byte) 0xc3, (byte) 0xa9, 'e'};

    record Path(String name, List<Integer> steps) {}

    @Test
    void damagedFramesAreDecodedOrRefused() throws CodecException {
        fuzz(1, 20_000);
    }

    @Tag("long")
    @Test
    void manyDamagedFramesAreDecodedOrRefused() throws CodecException {
        fuzz(2, 1_000_000);
    }

    /** A connector reads every kind of frame that a listener does, and {@code RETURNED} too. */
    private static void fuzz(long seed, int rounds) throws CodecException {
        try (Bus bus = Bus.builder().capacity(16).onError(passedOver -> {}).build()) {
            Home home = connector(bus);
            ByteWriter hello = new ByteWriter(0);
            home.greeting(Hello.WayBack.NONE).write(hello);
            Set<Topic<?>> posted = new HashSet<>();
            home.inbox.subscribeAll(message -> posted.add(message.topic()));
            List<Hello> peers = List.of(greetingOf(1), greetingOf(2));
            List<List<byte[]>> conversations = List.of(conversation(home, 1), conversation(home, 2));
            for (int version = 0; version < 2; version++) {
                assertThat(read(home, peers.get(version), conversations.get(version)))
                        .isTrue();
            }

            Random random = new Random(seed);
            int refused = 0;
            for (int round = 0; round < rounds; round++) {
                try {
                    if (round % 5 == 0) {
                        Hello.read(reader(Damage.of(hello.toArray(), random)));
                        assertThat(Frame.readReason(reader(Damage.of(KICKS_REASON, random))))
                                .doesNotContain("\n");
                    } else {
                        List<byte[]> frames = new ArrayList<>(conversations.get(round % 2));
                        int damaged = random.nextInt(frames.size());
                        frames.set(damaged, Damage.of(frames.get(damaged), random));
                        if (random.nextInt(8) == 0) {
                            Collections.swap(frames, damaged, random.nextInt(frames.size()));
                        }
                        refused += read(home, peers.get(round % 2), frames) ? 0 : 1;
                    }
                } catch (CodecException expected) {
                    assertThat(expected.getMessage()).doesNotContain("\n");
                    refused++;
                }
                home.outbox.drainAll();
            }
            assertThat(refused).isBetween(rounds / 10, rounds - rounds / 10);
            assertThat(posted).containsOnly(FIELDS, VALUE).doesNotContain(BARRED);
        }
    }

    @Test
    void greetingPrintsNoTicket() {
        try (Bus bus = Bus.create()) {
            Home home = connector(bus);
            assertThat(home.greeting(Hello.WayBack.NONE) + " " + home.settings)
                    .contains("ada")
                    .doesNotContain("sesame");
        }
    }

    private static Home connector(Bus bus) {
        Transport.Site site = new Transport.Site(Address.parse("ipc:unused", false), false, null, 1);
        Selection received = new Selection();
        received.add(List.of(FIELDS, VALUE));
        received.filter(FIELDS, (peer, message) -> message.hasTarget());
        Codecs codecs = Codecs.builder().build();
        Ticket ticket = new Ticket("open sesame");
        return new Home(
                new Settings(bus, "ada", new Selection(), received, (name, shown) -> true, ticket, codecs, site),
                Bridge.EVENTS,
                "");
    }

    private static Hello greetingOf(int version) {
        return new Hello(1, version, Hello.WayBack.NONE, version, "server", 1000, Set.of(), Ticket.NONE);
    }

    /** Tells whether every frame was in its place. */
    private static boolean read(Home home, Hello peer, List<byte[]> frames) throws CodecException {
        RowsIn in = new RowsIn(home, new Seat(peer), new OwnValues(home, peer));
        for (byte[] frame : frames) {
            ByteReader rest = reader(frame);
            if (!in.take(rest.getByte(), rest)) {
                return false;
            }
            while (!in.post()) {
                home.outbox.drainAll();
            }
        }
        return true;
    }

    private static List<byte[]> conversation(Home home, int version) {
        RowWriter writer = new RowWriter(home.objects(version));
        byte[] values = rowsOfEveryKind(writer, RowWriter.RETAINED);
        byte[] rows = rowsOfEveryKind(writer, RowWriter.PLAIN, RowWriter.RETAINED, RowWriter.FORGET);
        if (version == 1) {
            return List.of(frame(Frame.ROWS, values, 0, values.length), frame(Frame.ROWS, rows, 0, rows.length));
        }
        return List.of(
                frame(Frame.PIECE, values, 0, 20),
                frame(Frame.RETURNED, values, 20, values.length),
                frame(Frame.CAUGHT_UP, values, 0, 0),
                frame(Frame.PIECE, rows, 0, 7),
                frame(Frame.PIECE, rows, 7, 50),
                frame(Frame.ROWS, rows, 50, rows.length));
    }

    private static byte[] frame(int type, byte[] bytes, int from, int to) {
        ByteWriter frame = Frame.start(type, new ByteWriter(0));
        frame.putBytes(bytes, from, to - from);
        return frame.toArray();
    }

    private static ByteReader reader(byte[] bytes) {
        return new ByteReader().wrap(bytes, 0, bytes.length);
    }

    private static byte[] rowsOfEveryKind(RowWriter writer, int... marks) {
        ByteWriter out = new ByteWriter(0);
        List<Object> values = List.of(-300, 1L << 40, 1.5f, 2.5, true, Thread.State.BLOCKED, "text");
        try (Bus source = Bus.create()) {
            Inbox inbox = source.openInbox("rows");
            inbox.subscribeAll(message -> {
                for (int mark : marks) {
                    writer.write(message, mark, null, out);
                }
            });
            var draft = source.begin(FIELDS).to(9);
            for (int index = 0; index < values.size(); index++) {
                draft = draft.setBoxed(EVERY_KIND.get(index), values.get(index));
            }
            draft.post();
            source.post(VALUE, new Path("home", List.of(1, 2, 3)));
            inbox.drain();
        }
        return out.toArray();
    }
}
