package io.tickbus.record.internal.rows;

import static io.tickbus.record.internal.tree.Hashes.mix;
import static io.tickbus.record.internal.tree.Hashes.named;

import io.tickbus.BooleanField;
import io.tickbus.DoubleField;
import io.tickbus.Field;
import io.tickbus.FloatField;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.Message;
import io.tickbus.record.internal.tree.Hashes;
import java.util.HashMap;
import java.util.Map;

/**
 * A 64-bit hash of a series of messages. It goes by names, and leaves out fields that are zero, so it survives new
 * and reordered declarations.
 */
public final class Checksum {
    private final ObjectCodec objects;
    private final Encoders encoders;
    private final Map<String, Long> constants = new HashMap<>();
    private long hash;

    public Checksum(ObjectCodec objects) {
        this.objects = objects;
        encoders = new Encoders(objects.version());
    }

    @SuppressWarnings("unchecked") // the fields come from the message's own topic
    public void add(Message<?> message, boolean forget) throws CodecException {
        Message<Object> any = (Message<Object>) message;
        long fields = 0;
        if (!forget) {
            try {
                for (TopicEncoder.Source source : encoders.of(any).sources) {
                    fields += named(source.nameHash(), valueOf(any, source));
                }
            } catch (CodecException refused) {
                throw new Refusal(any.topic(), refused);
            }
        }
        hash = mix(hash + any.topic().id());
        hash = mix(hash + (forget ? 2 : 0) + (any.hasTarget() ? 1 : 0));
        hash = mix(hash + (any.hasTarget() ? any.target() : 0));
        hash = mix(hash + fields);
    }

    /** Returns the hash, which is 0 for no messages, and starts again. */
    public long finish() {
        long finished = hash;
        hash = 0;
        return finished;
    }

    @SuppressWarnings("NullAway") // only a value has no field
    private long valueOf(Message<Object> message, TopicEncoder.Source source) throws CodecException {
        Field<Object> field = source.field();
        return switch (source.kind()) {
            case Kind.INT -> message.get((IntField<Object>) field);
            case Kind.LONG -> message.get((LongField<Object>) field);
            case Kind.FLOAT -> Double.doubleToLongBits(message.get((FloatField<Object>) field));
            case Kind.DOUBLE -> Double.doubleToLongBits(message.get((DoubleField<Object>) field));
            case Kind.BOOLEAN -> message.get((BooleanField<Object>) field) ? 1 : 0;
            case Kind.ENUM ->
                source.objectOf(message) instanceof Enum<?> constant
                        ? constants.computeIfAbsent(constant.name(), Hashes::of)
                        : 0;
            default -> {
                Object object = source.objectOf(message);
                yield object == null ? 0 : objects.hash(object, source.type(), source.description());
            }
        };
    }
}
