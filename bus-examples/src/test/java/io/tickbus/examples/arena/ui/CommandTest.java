package io.tickbus.examples.arena.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tickbus.BooleanField;
import io.tickbus.Bus;
import io.tickbus.DoubleField;
import io.tickbus.EnumField;
import io.tickbus.FloatField;
import io.tickbus.Inbox;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.Message;
import io.tickbus.ObjectField;
import io.tickbus.Topic;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTest {
    enum Element {
        FIRE,
        BLACK_ICE
    }

    private static final Topic<Void> SPELL = Topic.named("wizard.spell");
    private static final FloatField<Void> AMOUNT = SPELL.floatField("amount");
    private static final EnumField<Void, Element> ELEMENT = SPELL.enumField("element", Element.class);
    private static final IntField<Void> COUNT = SPELL.intField("count");
    private static final LongField<Void> MANA = SPELL.longField("mana");
    private static final DoubleField<Void> RANGE = SPELL.doubleField("range");
    private static final BooleanField<Void> LOUD = SPELL.booleanField("loud");
    private static final ObjectField<Void, String> WORD = SPELL.objectField("word", String.class);
    private static final ObjectField<Void, Runnable> EFFECT = SPELL.objectField("effect", Runnable.class);
    private static final Topic<String> SCROLL = Topic.of("wizard.scroll", String.class);

    @Test
    void postsEveryKindOfField() {
        Message<Void> m = post(
                "wizard.spell to=-7 amount=12.5 element=FIRE count=3 mana=9000000000 range=1e-2 loud=True word=a=b");

        assertThat(m.target()).isEqualTo(-7);
        assertThat(m.get(AMOUNT)).isEqualTo(12.5f);
        assertThat(m.get(ELEMENT)).isEqualTo(Element.FIRE);
        assertThat(m.get(COUNT)).isEqualTo(3);
        assertThat(m.get(MANA)).isEqualTo(9_000_000_000L);
        assertThat(m.get(RANGE)).isEqualTo(0.01);
        assertThat(m.get(LOUD)).isTrue();
        assertThat(m.get(WORD)).isEqualTo("a=b");
        assertThat(m.get(EFFECT)).isNull();
    }

    @Test
    void aBareTopicHasNoTarget() {
        assertThat(post("wizard.spell").hasTarget()).isFalse();
    }

    @Test
    void takesExtraSpaces() {
        Message<Void> m = post("   wizard.spell \t to = 7    amount=  12.5  ");

        assertThat(m.target()).isEqualTo(7);
        assertThat(m.get(AMOUNT)).isEqualTo(12.5f);
    }

    @ParameterizedTest
    @ValueSource(strings = {"BLACK_ICE", "black_ice", "bLaCk_IcE"})
    void takesAnEnumValueInAnyCase(String value) {
        assertThat(post("wizard.spell element=" + value).get(ELEMENT)).isEqualTo(Element.BLACK_ICE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            wizard.spel                    | no topic 'wizard.spel'; did you mean wizard.spell?
            Wizard.Scroll                  | no topic 'Wizard.Scroll'; did you mean wizard.scroll?
            spell                          | no topic 'spell'; did you mean wizard.spell?
            topcs                          | no topic 'topcs'; did you mean topics?
            wizard.spell amuont=1          | no field 'amuont'; did you mean amount?
            wizard.spell too=1             | no field 'too'; did you mean to?
            wizard.spell element=blackice  | no element 'blackice'; did you mean BLACK_ICE?
            wizard.spell loud=flase        | no loud 'flase'; did you mean false?
            wizard.spell amount            | 'amount' has no value; write name=value
            wizard.spell count=1 count=2   | count is given twice; keep one
            wizard.spell to=1 to=2         | to is given twice; keep one
            wizard.spell effect=boom       | effect holds an object, which cannot be typed
            """)
    void answersAMistakeWithTheFix(String line, String answer) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Command.parse(line))
                .withMessage(answer);
    }

    @ParameterizedTest
    @CsvSource({
        "amount,lots",
        "amount,'12,5'",
        "amount,12f",
        "amount,NaN",
        "amount,1e39",
        "amount,''",
        "range,1e999",
        "count,1.5",
        "count,2147483648",
        "to,seven"
    })
    void refusesABadNumber(String field, String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Command.parse("wizard.spell " + field + "=" + text))
                .withMessageContainingAll("'" + text + "' does not fit " + field, "try a number such as");
    }

    @Test
    void refusesATopicThatCarriesAValue() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Command.parse(SCROLL.name()))
                .withMessageContaining("carries an object");
    }

    private static Message<Void> post(String line) {
        List<Message<Void>> received = new ArrayList<>();
        try (Bus bus = Bus.builder().capacity(8).build()) {
            Inbox inbox = bus.openInbox("test");
            inbox.subscribe(SPELL, m -> received.add(m.copy()));
            Command.parse(line).post(bus);
            inbox.drain();
        }
        assertThat(received).hasSize(1);
        return received.get(0);
    }
}
