package io.tickbus.internal.schema;

import io.tickbus.BooleanField;
import io.tickbus.DoubleField;
import io.tickbus.EnumField;
import io.tickbus.Field;
import io.tickbus.FloatField;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.Message;
import io.tickbus.ObjectField;
import io.tickbus.Topic;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.util.Checks;
import io.tickbus.internal.util.Text;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A message: either the one that an inbox reuses, which is empty between deliveries, or a copy. */
public final class Envelope<T> extends Payload implements Message<T> {
    private static final int MAX_TEXT_LENGTH = 1024;

    private final boolean deliverable;

    private Envelope(boolean deliverable) {
        this.deliverable = deliverable;
    }

    /** Makes an empty one to deliver messages in. */
    public static Envelope<Object> reusable() {
        return new Envelope<>(true);
    }

    public static <T> Envelope<T> copyOf(Payload message) {
        Envelope<T> copy = new Envelope<>(false);
        copy.copyFrom(message);
        return copy;
    }

    /** Returns the contents of a message that a user gave, which must still be valid. */
    public static Payload contentsOf(Message<?> message) {
        return ((Envelope<?>) Checks.given(message, "message")).valid();
    }

    @Override
    @SuppressWarnings("unchecked") // a message is handed out only as its topic's type
    public Topic<T> topic() {
        return (Topic<T>) schema().topic();
    }

    @Override
    public boolean hasTarget() {
        return valid().isTargeted();
    }

    @Override
    public long target() {
        if (!isTargeted()) {
            throw new IllegalStateException("this message of topic " + Text.quote(topic().name())
                    + " has no target; ask hasTarget() first, or post it with to(id)");
        }
        return targetId();
    }

    @Override
    public int get(IntField<T> field) {
        Fields.OfInt<T> placed = (Fields.OfInt<T>) Checks.given(field, "field");
        return ofTopic(placed.topic(), placed).intAt(placed.offset());
    }

    @Override
    public long get(LongField<T> field) {
        Fields.OfLong<T> placed = (Fields.OfLong<T>) Checks.given(field, "field");
        return ofTopic(placed.topic(), placed).longAt(placed.offset());
    }

    @Override
    public float get(FloatField<T> field) {
        Fields.OfFloat<T> placed = (Fields.OfFloat<T>) Checks.given(field, "field");
        return Float.intBitsToFloat(ofTopic(placed.topic(), placed).intAt(placed.offset()));
    }

    @Override
    public double get(DoubleField<T> field) {
        Fields.OfDouble<T> placed = (Fields.OfDouble<T>) Checks.given(field, "field");
        return Double.longBitsToDouble(ofTopic(placed.topic(), placed).longAt(placed.offset()));
    }

    @Override
    public boolean get(BooleanField<T> field) {
        Fields.OfBoolean<T> placed = (Fields.OfBoolean<T>) Checks.given(field, "field");
        return ofTopic(placed.topic(), placed).booleanAt(placed.offset());
    }

    @Override
    public <E extends Enum<E>> @Nullable E get(EnumField<T, E> field) {
        Fields.OfEnum<T, E> placed = (Fields.OfEnum<T, E>) Checks.given(field, "field");
        return placed.readBoxed(ofTopic(placed.topic(), placed));
    }

    @Override
    public <V> @Nullable V get(ObjectField<T, V> field) {
        Fields.OfObject<T, V> placed = (Fields.OfObject<T, V>) Checks.given(field, "field");
        return placed.readBoxed(ofTopic(placed.topic(), placed));
    }

    @Override
    public @Nullable Object getBoxed(Field<T> field) {
        Fields.Placed placed = (Fields.Placed) Checks.given(field, "field");
        return placed.readBoxed(ofTopic(placed.topic(), placed));
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // the draft checked the class, and that there is a value
    public T value() {
        if (!has(Header.WITH_OBJECTS) || !schema().carriesValue()) {
            schema().requireValueType();
            throw new IllegalStateException("this is a forget of topic " + Text.quote(topic().name())
                    + ", which has no value; read only its target, and keep the value from an earlier message");
        }
        return (T) object(0);
    }

    @Override
    public @Nullable String origin() {
        return valid().peer();
    }

    @Override
    public boolean is(Topic<?> topic) {
        return valid().topicId() == Checks.given(topic, "topic").id();
    }

    @Override
    @SuppressWarnings("unchecked") // checked by is()
    public <U> Message<U> as(Topic<U> topic) {
        if (!is(topic)) {
            throw new IllegalArgumentException("this message is of topic " + Text.quote(topic().name()) + ", not "
                    + Text.quote(topic.name()) + "; ask is(topic) first");
        }
        return (Message<U>) this;
    }

    @Override
    public Message<T> copy() {
        return copyOf(valid());
    }

    @Override
    public void consume() {
        if (!deliverable) {
            throw new IllegalStateException(
                    "a copy is not being delivered; call consume() on the message that the handler was given");
        }
        valid().header |= Header.CONSUMED;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Envelope<?> that && !isEmpty() && hasContentsOf(that));
    }

    @Override
    public int hashCode() {
        return isEmpty() ? 0 : hashOfContents();
    }

    @Override
    public String toString() {
        if (isEmpty()) {
            return "(a message whose handler has returned; keep a copy() instead)";
        }
        Topic<T> topic = topic();
        StringJoiner text = new StringJoiner(", ", topic + "{", "}");
        if (isTargeted()) {
            text.add("to=" + targetId());
        }
        if (has(Header.FORGET)) {
            return text.add("forgotten").toString();
        }
        if (schema().carriesValue()) {
            text.add("value=" + Text.of(value()));
        }
        for (Field<T> field : topic.fields()) {
            if (text.length() > MAX_TEXT_LENGTH) {
                return text.add("...").toString();
            }
            text.add(Text.of(field.name()) + "=" + Text.of(getBoxed(field)));
        }
        return text.toString();
    }

    private Schema<?> schema() {
        return Schemas.at(valid().topicIndex());
    }

    private Envelope<T> valid() {
        if (isEmpty()) {
            throw new IllegalStateException("a message is valid only during its handler's call; keep a copy() instead");
        }
        return this;
    }

    /** One comparison refuses both another topic's field and a message that is no longer valid. */
    private Payload ofTopic(int topic, Fields.Placed field) {
        if (topicIndex() != topic) {
            throw Fields.foreign(field, schema());
        }
        return this;
    }
}
