package io.tickbus;

import io.tickbus.internal.ring.Payload;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A message: either the one that an inbox reuses, which is empty between deliveries, or a copy. */
final class Envelope<T> extends Payload implements Message<T> {
    private static final int MAX_TEXT_LENGTH = 1024;

    private final boolean reused;
    boolean consumed;

    Envelope(boolean reused) {
        this.reused = reused;
    }

    @Override
    @SuppressWarnings("unchecked") // a message is handed out only as its topic's type
    public Topic<T> topic() {
        return (Topic<T>) Topics.at(valid().topicIndex());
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
        return placed.read(ofTopic(placed.topic(), placed));
    }

    @Override
    public long get(LongField<T> field) {
        Fields.OfLong<T> placed = (Fields.OfLong<T>) Checks.given(field, "field");
        return placed.read(ofTopic(placed.topic(), placed));
    }

    @Override
    public float get(FloatField<T> field) {
        Fields.OfFloat<T> placed = (Fields.OfFloat<T>) Checks.given(field, "field");
        return placed.read(ofTopic(placed.topic(), placed));
    }

    @Override
    public double get(DoubleField<T> field) {
        Fields.OfDouble<T> placed = (Fields.OfDouble<T>) Checks.given(field, "field");
        return placed.read(ofTopic(placed.topic(), placed));
    }

    @Override
    public boolean get(BooleanField<T> field) {
        Fields.OfBoolean<T> placed = (Fields.OfBoolean<T>) Checks.given(field, "field");
        return placed.read(ofTopic(placed.topic(), placed));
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
        topic().requireValueType();
        return (T) object(0);
    }

    @Override
    public boolean is(Topic<?> topic) {
        return valid().topicIndex() == Checks.given(topic, "topic").index();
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
        Envelope<T> copy = new Envelope<>(false);
        copy.copyFrom(valid());
        return copy;
    }

    @Override
    public void consume() {
        if (!reused) {
            throw new IllegalStateException(
                    "a copy is not being delivered; call consume() on the message that the handler was given");
        }
        valid().consumed = true;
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
        if (topic.carriesValue()) {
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

    private Envelope<T> valid() {
        if (isEmpty()) {
            throw new IllegalStateException("a message is valid only during its handler's call; keep a copy() instead");
        }
        return this;
    }

    /** One comparison refuses both another topic's field and a message that is no longer valid. */
    private Payload ofTopic(int topic, Fields.Placed field) {
        if (topicIndex() != topic) {
            throw Fields.foreign(field, topic());
        }
        return this;
    }
}
