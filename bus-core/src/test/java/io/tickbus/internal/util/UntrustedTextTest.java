package io.tickbus.internal.util;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Refusals.assertMisuse;
import static io.tickbus.harness.Refusals.assertOneBoundedLine;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tickbus.Bus;
import io.tickbus.BusFullException;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.IntField;
import io.tickbus.Topic;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.CapturedLog;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Everything;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Refusals;
import java.io.IOException;
import java.util.List;
import java.util.logging.SimpleFormatter;
import org.junit.jupiter.api.Test;

/** Names and values that go into an error, a log or a table stay text, on one line of bounded length. */
class UntrustedTextTest extends BusFixture {
    private static final String FORGED = "a\nSEVERE: forged\r\u001b[2J\u0085\u2028\u2029\0 %s {0}";
    private static final String HUGE = "x".repeat(100_000);

    @Test
    void refusalOfAHugeNameQuotesOnlyItsStart() {
        assertBadArgument(() -> Topic.named(FORGED + HUGE), "forged");
        assertBadArgument(() -> Ping.TOPIC.intField(FORGED + HUGE), "forged");
        assertBadArgument(() -> bus.openInbox(FORGED + HUGE), "forged");
        assertBadArgument(() -> Topic.named("\n".repeat(200)));
    }

    @Test
    void messagePrintsOnOneBoundedLineWhateverItCarries() {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribeAll(m -> heard.add(m.toString()));

        bus.post(Chat.TOPIC, new Chat(FORGED + HUGE));
        bus.begin(Everything.TOPIC)
                .set(Everything.TEXT, FORGED + HUGE)
                .set(Everything.LIST, List.of(FORGED, HUGE))
                .post();
        inbox.drain();

        assertThat(heard).hasSize(2).allSatisfy(text -> {
            assertOneBoundedLine((String) text);
            assertThat(text).asString().contains("forged");
        });
    }

    @Test
    void failureIsReportedEvenIfTheMessagesObjectCannotBePrinted() {
        Object unprintable = new Object() {
            @Override
            public String toString() {
                throw new UnsupportedOperationException();
            }
        };
        Exception cause = new IOException(FORGED + HUGE);
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(Ping.TOPIC, throwing(cause));
        inbox.subscribe(Ping.TOPIC, this::noteNumber);

        draft(1).set(Ping.CARGO, unprintable).post();
        inbox.drain();

        assertThat(heard).containsExactly(1);
        assertThat(takeFailures()).singleElement().satisfies(failure -> {
            assertThat(failure).cause().isSameAs(cause);
            assertOneBoundedLine(failure.getMessage());
        });
    }

    @Test
    void topicAndFieldNamesStayOnOneLine() {
        Topic<Object> topic = Topic.named("text." + FORGED);
        IntField<Object> field = topic.intField(FORGED);
        use(builder().capacity(4).profiling(true));
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(topic, m -> {
            assertMisuse(m::target, "forged");
            assertMisuse(m::value, "forged");
            assertBadArgument(() -> m.as(Ping.TOPIC), "forged");
            heard.add(m.toString());
        });
        bus.post(topic);
        inbox.drain();

        assertThat(topic.name()).isEqualTo("text." + FORGED);
        assertOneBoundedLine((String) heard.get(0));
        assertOneBoundedLine(topic.toString());
        assertBadArgument(() -> topic.floatField(FORGED), "forged");
        assertBadArgument(() -> Topic.of(topic.name(), String.class), "forged");
        assertBadArgument(() -> bus.begin(topic).setBoxed(field, FORGED + HUGE), "forged");
        assertTableIsNotForged();
    }

    @Test
    void inboxNameStaysOnOneLine() {
        useFixedRing(1);
        Inbox inbox = bus.openInbox(FORGED);
        inbox.subscribe(Ping.TOPIC, m -> inbox.drain());
        ping(0);

        assertThat(inbox.name()).isEqualTo(FORGED);
        assertBadArgument(() -> bus.openInbox(FORGED), "forged");
        assertOneBoundedLine(
                catchThrowableOfType(BusFullException.class, () -> ping(1)).getMessage());
        assertTableIsNotForged();
        inbox.drain();
        HandlerException failure = takeFailures().get(0);
        assertOneBoundedLine(failure.getMessage());
        assertOneBoundedLine(failure.getCause().getMessage());
    }

    @Test
    void workersLogLineStaysOneLine() {
        use(Bus.builder().capacity(4));
        try (CapturedLog log = new CapturedLog()) {
            bus.startWorker(FORGED).subscribe(Chat.TOPIC, throwing(new IOException()));

            bus.post(Chat.TOPIC, new Chat(FORGED + HUGE));
            bus.close();

            assertThat(log.records).singleElement().satisfies(entry -> {
                assertOneBoundedLine(new SimpleFormatter().formatMessage(entry));
                assertOneBoundedLine(entry.getThrown().getMessage());
            });
        }
    }

    @Test
    void messageOfManyLongNamedFieldsIsCutShort() {
        Topic<Object> topic = freshTopic("text.wide");
        upTo(64).forEach(n -> topic.booleanField(n + "x".repeat(250)));
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(topic, m -> heard.add(m.toString()));

        bus.post(topic);
        inbox.drain();

        assertOneBoundedLine((String) heard.get(0));
        assertThat(heard.get(0)).asString().contains("...");
    }

    @Test
    void printableTextOfAnyScriptIsLeftAsItIs() {
        String name = "text.урон.伤害.💥";

        assertThat(Topic.named(name)).hasToString(name);
        assertThat(Topic.named("text.\n\t")).hasToString("text.\\n\\u0009");
    }

    @Test
    void fieldPrintsAsItsNameOnOneLine() {
        assertOneBoundedLine(freshTopic("text.field").intField(FORGED).toString());
        assertThat(Everything.TOPIC.fields())
                .allSatisfy(field ->
                        assertThat(field.toString()).contains(field.name()).doesNotContain("offset"));
    }

    private void assertTableIsNotForged() {
        String table = bus.stats().toString();
        assertThat(table).contains("forged");
        assertThat(table.lines().filter(line -> !line.isEmpty()))
                .noneMatch(line -> line.startsWith("SEVERE"))
                .allSatisfy(Refusals::assertOneBoundedLine);
    }
}
