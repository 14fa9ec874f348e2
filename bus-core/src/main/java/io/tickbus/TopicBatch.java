package io.tickbus;

import com.google.errorprone.annotations.CheckReturnValue;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.ring.RingChain;
import io.tickbus.internal.ring.Run;
import io.tickbus.internal.schema.Fields;
import io.tickbus.internal.util.Backoff;
import io.tickbus.internal.util.Checks;
import io.tickbus.internal.util.Text;
import java.util.Arrays;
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
    private static final int NONE = -1;

    /*
     * The messages are in one of two places. They start in a run, which is the quick way into the ring. One that a run
     * cannot hold moves them all to the buffer, until the next flush: it has an object, or a field past the first 16 bytes,
     * or it differs from the others in having a target.
     */
    final BufferedBatch buffer;

    private final Run run;
    private final long[] targets;
    private final int[] words;
    private final RingChain chain;
    private final Topic<T> topic;
    private final int topicIndex;
    private final int size;
    private final boolean carriesValue;
    private final boolean usesRun;

    /** The messages in the run. */
    private int count;
    // How many the run may hold with a target, and with none. At least one of the two is 0, and both if it is empty.
    private int roomWithTargets;
    private int roomWithoutTargets;
    /** The topic's index while the run has a message, so that one comparison admits a field. */
    private int openTopic = NONE;
    /** The messages that the run held last, whose words are yet to be cleared. */
    private int stale;
    /** The messages of a run that is on the bus, if an error has kept it from being announced. */
    private int unannounced;
    /** Whether the message that was added last has been taken out again, for want of its value. */
    private boolean setAside;

    TopicBatch(Topic<T> topic, BufferedBatch buffer, int size) {
        this.topic = topic;
        this.buffer = buffer;
        this.size = size;
        chain = buffer.poster.chain;
        topicIndex = topic.schema.index();
        carriesValue = (topic.draftHeader & Header.LACKS_VALUE) != 0;
        usesRun = !carriesValue && buffer.poster.allowsRuns();
        run = new Run(usesRun ? size : 0);
        targets = run.targets;
        words = run.words;
        if (usesRun) {
            chain.expectRuns();
        }
    }

    /**
     * Adds a message with no target, after a {@link #flush} if the batch is full. If that throws, nothing is added.
     *
     * @throws IllegalStateException if the batch is closed, or the message before lacks its {@link #value}
     * @throws BusClosedException if the bus was closed before the first message since the last flush; otherwise the
     *     next flush does
     */
    public TopicBatch<T> add() {
        if (count < roomWithoutTargets || makeRoom(0)) {
            count++;
        } else {
            buffer.poster.trace(buffer.add(topic), null, 1);
        }
        return this;
    }

    /** As {@link #add()}, for a message {@linkplain Draft#to(long) to} one entity. */
    public TopicBatch<T> add(long target) {
        if (count < roomWithTargets || makeRoom(Header.TARGETED)) {
            targets[count++] = target;
        } else {
            Payload message = buffer.add(topic);
            message.putTarget(target);
            buffer.poster.trace(message, null, 1);
        }
        return this;
    }

    /** Makes room for a message, and tells whether that is in the run. {@code targeted} is its bit of the header. */
    private boolean makeRoom(int targeted) {
        checkComplete();
        buffer.checkOpen();
        if (count + buffer.count() == size || chain.isClosed()) {
            publish(true, 0);
            buffer.poster.checkOpen();
        }
        if (!usesRun || count + buffer.count() > 0) {
            moveToBuffer();
            return false;
        }
        run.reset(topic.draftHeader | targeted | Header.RUN, topic.id());
        Arrays.fill(words, 0, stale * Run.INTS, 0);
        openTopic = topicIndex;
        roomWithTargets = targeted == 0 ? 0 : size;
        roomWithoutTargets = size - roomWithTargets;
        return true;
    }

    private void moveToBuffer() {
        if (count > 0) {
            buffer.addAll(run, count);
            stale = count;
            count = roomWithTargets = roomWithoutTargets = 0;
            openTopic = NONE;
        }
    }

    /** Sets a field of the message that was added last. */
    public TopicBatch<T> set(IntField<T> field, int value) {
        Fields.OfInt<T> placed = (Fields.OfInt<T>) Checks.given(field, "field");
        return putInt(placed.topic(), placed.offset(), placed, value);
    }

    /** Sets a field of the message that was added last. */
    public TopicBatch<T> set(LongField<T> field, long value) {
        Fields.OfLong<T> placed = (Fields.OfLong<T>) Checks.given(field, "field");
        return putLong(placed.topic(), placed.offset(), placed, value);
    }

    /** Sets a field of the message that was added last. */
    public TopicBatch<T> set(FloatField<T> field, float value) {
        Fields.OfFloat<T> placed = (Fields.OfFloat<T>) Checks.given(field, "field");
        return putInt(placed.topic(), placed.offset(), placed, Float.floatToRawIntBits(value));
    }

    /** Sets a field of the message that was added last. */
    public TopicBatch<T> set(DoubleField<T> field, double value) {
        Fields.OfDouble<T> placed = (Fields.OfDouble<T>) Checks.given(field, "field");
        return putLong(placed.topic(), placed.offset(), placed, Double.doubleToRawLongBits(value));
    }

    /** Sets a field of the message that was added last. */
    public TopicBatch<T> set(BooleanField<T> field, boolean value) {
        Fields.OfBoolean<T> placed = (Fields.OfBoolean<T>) Checks.given(field, "field");
        int offset = placed.offset();
        if (isInRun(placed.topic(), offset)) {
            words[placeOf(offset)] = Payload.withBoolean(words[placeOf(offset)], offset, value);
        } else {
            last(placed.topic(), placed).putBoolean(offset, value);
        }
        return this;
    }

    /** Sets a field of the message that was added last. */
    public <E extends Enum<E>> TopicBatch<T> set(EnumField<T, E> field, @Nullable E value) {
        Fields.OfEnum<T, E> placed = (Fields.OfEnum<T, E>) Checks.given(field, "field");
        return putInt(placed.topic(), placed.offset(), placed, placed.codes().encode(value));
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
        publish(true, 0);
    }

    /**
     * Posts what is buffered if all of it fits within the bus's capacity.
     *
     * @return false if the messages are still here
     */
    @CheckReturnValue
    public boolean tryFlush() {
        checkComplete();
        return publish(false, Poster.NO_WAIT) || buffer.poster.refuse();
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
        if (publish(false, nanos == 0 ? Poster.NO_WAIT : nanos)) {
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
            publish(true, 0);
            setAside = false;
        }
        buffer.close();
        buffer.poster.owners.release(this);
    }

    private boolean publish(boolean mayGrow, long timeoutNanos) {
        Poster poster = buffer.poster;
        if (count > 0) {
            if (mayGrow) {
                poster.publish(run, null, count);
            } else if (!poster.offer(run, null, count, timeoutNanos)) {
                return false;
            }
            // Before any further call, so that not even a stack overflow posts them twice.
            unannounced += count;
            stale = count;
            count = roomWithTargets = roomWithoutTargets = 0;
            openTopic = NONE;
        }
        if (unannounced > 0) {
            poster.posted(run, unannounced);
            unannounced = 0;
        }
        return buffer.publish(mayGrow, timeoutNanos);
    }

    private TopicBatch<T> putInt(int topicOfField, int offset, Fields.Placed field, int value) {
        if (isInRun(topicOfField, offset)) {
            words[placeOf(offset)] = value;
        } else {
            last(topicOfField, field).putInt(offset, value);
        }
        return this;
    }

    private TopicBatch<T> putLong(int topicOfField, int offset, Fields.Placed field, long value) {
        if (isInRun(topicOfField, offset)) {
            int place = placeOf(offset);
            words[place] = (int) value;
            words[place + 1] = (int) (value >>> Integer.SIZE);
        } else {
            last(topicOfField, field).putLong(offset, value);
        }
        return this;
    }

    private boolean isInRun(int topicOfField, int offset) {
        return topicOfField == openTopic && offset < Run.BYTES_EACH;
    }

    /** Returns where in the run's words the last message has the four bytes around {@code offset}. */
    private int placeOf(int offset) {
        return (count - 1) * Run.INTS + (offset >> 2);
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
        moveToBuffer();
        Payload message = buffer.last();
        if (message == null) {
            throw new IllegalStateException("this batch of topic " + Text.quote(topic.name())
                    + " has no message to set; call add() first, and again after each flush");
        }
        return message;
    }
}
