package io.tickbus;

import com.google.errorprone.annotations.CheckReturnValue;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.schema.Fields;
import io.tickbus.internal.util.Backoff;
import io.tickbus.internal.util.Checks;
import io.tickbus.internal.util.Text;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Buffers many messages of one topic, for a system that posts hundreds of hits or moves in a step.
 *
 * <pre>{@code
 * TopicBatch<Damage> hits = bus.newBatch(Damage.TOPIC, 256); // once
 *
 * hits.add(orc).set(Damage.AMOUNT, 5f);
 * hits.add(troll).set(Damage.AMOUNT, 8f);
 * hits.flush();
 * }</pre>
 *
 * <p>A message exists from its {@code add}, with zero, false or null in the fields that are not set. The batch flushes
 * when told to and when an {@code add} finds it full. Its messages count as posted only then, and lie side by side in the
 * bus's order. A flush that fails keeps them. Receivers get ordinary messages, one by one.
 *
 * <p>A batch is for one thread at a time. Make it once, with {@link Bus#newBatch(Topic, int)}, and keep it.
 *
 * @param <T> the topic's type
 */
public final class TopicBatch<T> implements AutoCloseable {
    final BufferedBatch buffer;

    private final Topic<T> topic;
    private final int topicIndex;
    private final boolean carriesValue;
    /** Whether the message that was added last has been taken out again, for want of its value. */
    private boolean setAside;

    TopicBatch(Topic<T> topic, BufferedBatch buffer) {
        this.topic = topic;
        this.buffer = buffer;
        topicIndex = topic.schema.index();
        carriesValue = (topic.draftHeader & Header.LACKS_VALUE) != 0;
    }

    /**
     * Adds a message with no target, after a {@link #flush} if the batch is full. If that throws, nothing is added.
     *
     * @throws IllegalStateException if the batch is closed, or the message before lacks its {@link #value}
     * @throws BusClosedException if the bus is closed
     */
    public TopicBatch<T> add() {
        checkComplete();
        buffer.poster.trace(buffer.add(topic), null, 1);
        return this;
    }

    /** As {@link #add()}, for a message {@linkplain Draft#to(long) to} one entity. */
    public TopicBatch<T> add(long target) {
        checkComplete();
        Payload message = buffer.add(topic);
        message.putTarget(target);
        buffer.poster.trace(message, null, 1);
        return this;
    }

    /** Sets a field of the message that was added last. */
    public TopicBatch<T> set(IntField<T> field, int value) {
        Fields.OfInt<T> placed = (Fields.OfInt<T>) Checks.given(field, "field");
        last(placed.topic(), placed).putInt(placed.offset(), value);
        return this;
    }

    /** Sets a field of the message that was added last. */
    public TopicBatch<T> set(LongField<T> field, long value) {
        Fields.OfLong<T> placed = (Fields.OfLong<T>) Checks.given(field, "field");
        last(placed.topic(), placed).putLong(placed.offset(), value);
        return this;
    }

    /** Sets a field of the message that was added last. */
    public TopicBatch<T> set(FloatField<T> field, float value) {
        Fields.OfFloat<T> placed = (Fields.OfFloat<T>) Checks.given(field, "field");
        last(placed.topic(), placed).putInt(placed.offset(), Float.floatToRawIntBits(value));
        return this;
    }

    /** Sets a field of the message that was added last. */
    public TopicBatch<T> set(DoubleField<T> field, double value) {
        Fields.OfDouble<T> placed = (Fields.OfDouble<T>) Checks.given(field, "field");
        last(placed.topic(), placed).putLong(placed.offset(), Double.doubleToRawLongBits(value));
        return this;
    }

    /** Sets a field of the message that was added last. */
    public TopicBatch<T> set(BooleanField<T> field, boolean value) {
        Fields.OfBoolean<T> placed = (Fields.OfBoolean<T>) Checks.given(field, "field");
        last(placed.topic(), placed).putBoolean(placed.offset(), value);
        return this;
    }

    /** Sets a field of the message that was added last. */
    public <E extends Enum<E>> TopicBatch<T> set(EnumField<T, E> field, @Nullable E value) {
        Fields.OfEnum<T, E> placed = (Fields.OfEnum<T, E>) Checks.given(field, "field");
        last(placed.topic(), placed).putInt(placed.offset(), placed.codes().encode(value));
        return this;
    }

    /** Sets a field of the message that was added last. The object is not copied, so do not change it afterwards. */
    public <V> TopicBatch<T> set(ObjectField<T, V> field, @Nullable V value) {
        Fields.OfObject<T, V> placed = (Fields.OfObject<T, V>) Checks.given(field, "field");
        Payload message = last(placed.topic(), placed);
        buffer.expectObjects();
        placed.writeBoxed(message, value);
        return this;
    }

    /**
     * Sets the value that each message of a topic made by {@link Topic#of(String, Class) Topic.of} must have. It is not
     * copied. Without one, the next {@code add} or flush throws {@link IllegalStateException} and leaves that message
     * out, unless this is called right after. The other messages stay.
     */
    public TopicBatch<T> value(T value) {
        topic.schema.checkValue(value);
        if (setAside) {
            buffer.restoreLast();
            setAside = false;
        }
        Payload message = last();
        buffer.expectObjects();
        message.putObject(0, value);
        message.header &= ~Header.LACKS_VALUE;
        return this;
    }

    /**
     * Posts what is buffered, as {@link Draft#post} would.
     *
     * @throws BusFullException if the ring cannot take all of it even at its largest
     */
    public void flush() {
        checkComplete();
        buffer.flush();
    }

    /**
     * Posts what is buffered if all of it fits within the bus's capacity.
     *
     * @return false if the messages are still here
     */
    @CheckReturnValue
    public boolean tryFlush() {
        checkComplete();
        return buffer.tryFlush();
    }

    /**
     * As {@link #tryFlush()}, but waits for room. A thread that drains would be waiting for itself.
     *
     * @return false if the time ran out, and the messages are still here
     * @throws InterruptedException if the thread is interrupted before or while it waits; the messages are still here
     */
    @CheckReturnValue
    public boolean tryFlush(long timeout, TimeUnit unit) throws InterruptedException {
        long nanos = Checks.nanos(timeout, unit);
        Backoff.throwIfInterrupted();
        checkComplete();
        if (buffer.publish(false, nanos == 0 ? Poster.NO_WAIT : nanos)) {
            return true;
        }
        Backoff.throwIfInterrupted();
        return buffer.poster.refuse();
    }

    /**
     * Flushes, then refuses further messages. If the flush throws, the batch stays open. If only the last message lacks
     * its value, the others are posted before that is thrown.
     */
    @Override
    public void close() {
        try {
            checkComplete();
        } finally {
            buffer.flush();
            setAside = false;
        }
        buffer.close();
        buffer.poster.owners.release(this);
    }

    private void checkComplete() {
        if (carriesValue) {
            Payload message = buffer.last();
            setAside = message != null && message.has(Header.LACKS_VALUE);
            if (setAside) {
                buffer.removeLast();
                throw new IllegalStateException("topic " + Text.quote(topic.name())
                        + " carries a value, and the message added last has none; call value(...) after each add");
            }
        }
    }

    private Payload last(int topicOfField, Fields.Placed field) {
        if (topicOfField != topicIndex) {
            throw Fields.foreign(field, topic.schema);
        }
        return last();
    }

    private Payload last() {
        Payload message = buffer.last();
        if (message == null) {
            throw new IllegalStateException("this batch of topic " + Text.quote(topic.name())
                    + " has no message to set; call add() first, and again after each flush");
        }
        return message;
    }
}
