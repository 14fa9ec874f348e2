package io.tickbus;

import io.tickbus.internal.ring.Payload;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A draft, empty while it is spent. Users fill this rather than a slot of the ring, so that nothing they throw can
 * leave a hole there.
 */
final class PooledDraft<T> extends Payload implements Draft<T> {
    @Nullable
    PooledDraft<?> nextSpare;

    private final DraftPool pool;
    private boolean lacksValue;

    PooledDraft(DraftPool pool) {
        this.pool = pool;
    }

    @SuppressWarnings("unchecked") // a spent draft has no type
    <U> Draft<U> open(Topic<U> topic) {
        reset(topic.index(), topic.id());
        lacksValue = topic.carriesValue();
        return (Draft<U>) this;
    }

    @Override
    public Draft<T> to(long target) {
        unspent().putTarget(target);
        return this;
    }

    @Override
    public Draft<T> set(IntField<T> field, int value) {
        Fields.OfInt<T> placed = (Fields.OfInt<T>) Checks.given(field, "field");
        placed.write(ofTopic(placed.topic(), placed), value);
        return this;
    }

    @Override
    public Draft<T> set(LongField<T> field, long value) {
        Fields.OfLong<T> placed = (Fields.OfLong<T>) Checks.given(field, "field");
        placed.write(ofTopic(placed.topic(), placed), value);
        return this;
    }

    @Override
    public Draft<T> set(FloatField<T> field, float value) {
        Fields.OfFloat<T> placed = (Fields.OfFloat<T>) Checks.given(field, "field");
        placed.write(ofTopic(placed.topic(), placed), value);
        return this;
    }

    @Override
    public Draft<T> set(DoubleField<T> field, double value) {
        Fields.OfDouble<T> placed = (Fields.OfDouble<T>) Checks.given(field, "field");
        placed.write(ofTopic(placed.topic(), placed), value);
        return this;
    }

    @Override
    public Draft<T> set(BooleanField<T> field, boolean value) {
        Fields.OfBoolean<T> placed = (Fields.OfBoolean<T>) Checks.given(field, "field");
        placed.write(ofTopic(placed.topic(), placed), value);
        return this;
    }

    @Override
    public <E extends Enum<E>> Draft<T> set(EnumField<T, E> field, @Nullable E value) {
        Fields.OfEnum<T, E> placed = (Fields.OfEnum<T, E>) Checks.given(field, "field");
        placed.write(ofTopic(placed.topic(), placed), placed.codes().encode(value));
        return this;
    }

    @Override
    public <V> Draft<T> set(ObjectField<T, V> field, @Nullable V value) {
        Fields.OfObject<T, V> placed = (Fields.OfObject<T, V>) Checks.given(field, "field");
        placed.writeBoxed(ofTopic(placed.topic(), placed), value);
        pool.forget(this);
        return this;
    }

    @Override
    public Draft<T> setBoxed(Field<T> field, @Nullable Object value) {
        Fields.Placed placed = (Fields.Placed) Checks.given(field, "field");
        placed.writeBoxed(ofTopic(placed.topic(), placed), value);
        pool.forget(this);
        return this;
    }

    @Override
    public Draft<T> value(T value) {
        WeakType type = topic().requireValueType();
        if (!type.isInstance(Checks.given(value, "value"))) {
            throw new IllegalArgumentException("topic " + Text.quote(topic().name()) + " was given "
                    + Fields.describeValue(value) + "; pass an instance of " + Text.of(type.name()));
        }
        putObject(0, value);
        lacksValue = false;
        pool.forget(this);
        return this;
    }

    @Override
    public void post() {
        checkMine();
        try {
            pool.outlet.post(complete());
        } finally {
            pool.spend(this);
        }
    }

    @Override
    public boolean tryPost() {
        checkMine();
        try {
            return pool.outlet.offer(complete()) || pool.outlet.poster().refuse();
        } finally {
            pool.spend(this);
        }
    }

    @Override
    public boolean tryPost(long timeout, TimeUnit unit) throws InterruptedException {
        checkMine();
        try {
            long nanos = Checks.nanos(timeout, unit);
            Backoff.throwIfInterrupted();
            return pool.outlet.offer(complete()) || offerWithin(nanos);
        } finally {
            pool.spend(this);
        }
    }

    private boolean offerWithin(long nanos) throws InterruptedException {
        for (long start = System.nanoTime(); Backoff.pause(start, nanos); ) {
            Backoff.throwIfInterrupted();
            if (pool.outlet.offer(this)) {
                return true;
            }
        }
        return pool.outlet.poster().refuse();
    }

    @Override
    public long postAfter(Timeline timeline, long ticks) {
        return schedule(timeline, ticks, false);
    }

    @Override
    public long postEvery(Timeline timeline, long ticks) {
        return schedule(timeline, ticks, true);
    }

    private long schedule(Timeline timeline, long ticks, boolean repeat) {
        checkMine();
        try {
            return Checks.given(timeline, "timeline").schedule(pool.outlet.poster(), complete(), ticks, repeat);
        } finally {
            pool.spend(this);
        }
    }

    private Topic<?> topic() {
        return Topics.at(unspent().topicIndex());
    }

    private Payload unspent() {
        if (isEmpty()) {
            throw new IllegalStateException("this draft is spent; call begin(topic) again for each message");
        }
        return this;
    }

    /** One comparison refuses both another topic's field and a spent draft. */
    private Payload ofTopic(int topic, Fields.Placed field) {
        if (topicIndex() != topic) {
            throw Fields.foreign(field, topic());
        }
        return this;
    }

    private void checkMine() {
        unspent();
        pool.checkThread();
    }

    private PooledDraft<T> complete() {
        if (lacksValue) {
            throw new IllegalStateException("topic " + Text.quote(topic().name())
                    + " carries a value; use post(topic, value), or call value(...) on the draft");
        }
        return this;
    }
}
