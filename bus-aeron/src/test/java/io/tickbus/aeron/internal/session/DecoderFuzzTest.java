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
import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.RowWriter;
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

    private static void fuzz(long seed, int rounds) throws CodecException {
        try (Bus bus = Bus.builder().capacity(16).build()) {
            Transport.Site site = new Transport.Site(Address.parse("ipc:unused", false), true, null, 1);
            Home home =
                    new Home(new Settings(bus, "server", List.of(), List.of(FIELDS, VALUE), site), Bridge.EVENTS, "");
            byte[] rows = rowsOfEveryKind(home);
            ByteWriter hello = new ByteWriter(0);
            home.hello(Hello.WayBack.NONE).write(hello);
            Set<Topic<?>> posted = new HashSet<>();
            home.inbox.subscribeAll(message -> posted.add(message.topic()));

            Random random = new Random(seed);
            int refused = 0;
            for (int round = 0; round < rounds; round++) {
                try {
                    if (round % 10 == 0) {
                        Hello.read(reader(Damage.of(hello.toArray(), random)));
                    } else {
                        RowsIn in = new RowsIn(home, "peer");
                        in.begin(reader(Damage.of(rows, random)));
                        while (!in.post()) {
                            home.inbox.drain();
                        }
                    }
                } catch (CodecException expected) {
                    assertThat(expected.getMessage()).doesNotContain("\n");
                    refused++;
                }
                home.inbox.drain();
            }
            assertThat(refused).isBetween(rounds / 10, rounds - rounds / 10);
            assertThat(posted).containsOnly(FIELDS, VALUE).doesNotContain(BARRED);
        }
    }

    private static ByteReader reader(byte[] bytes) {
        return new ByteReader().wrap(bytes, 0, bytes.length);
    }

    private static byte[] rowsOfEveryKind(Home home) {
        ByteWriter out = new ByteWriter(0);
        RowWriter writer = new RowWriter(home.objects);
        List<Object> values = List.of(-300, 1L << 40, 1.5f, 2.5, true, Thread.State.BLOCKED, "text");
        try (Bus source = Bus.create()) {
            Inbox inbox = source.openInbox("rows");
            inbox.subscribeAll(message -> {
                for (int mark : new int[] {RowWriter.PLAIN, RowWriter.RETAINED, RowWriter.FORGET}) {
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
