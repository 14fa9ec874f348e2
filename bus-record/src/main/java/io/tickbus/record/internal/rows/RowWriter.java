package io.tickbus.record.internal.rows;

import io.tickbus.Message;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns messages into a run of rows, in which each topic is defined before its first row. One {@link RowReader} must
 * read all of the run, in order. Once a topic has been seen, its primitives and enums are written with no garbage.
 */
public final class RowWriter {
    public static final int PLAIN = 0;
    public static final int RETAINED = Tag.RETAINED;
    public static final int FORGET = Tag.FORGET;

    private static final int MAX_CACHED_ORIGINS = 1024;

    private final ObjectCodec objects;
    private final Encoders encoders;
    private final int maxBytes;
    private final Map<String, byte[]> origins = new HashMap<>();
    private final Map<TopicSchema, Copied> copied = new HashMap<>();
    private long epoch;
    private int definitions;
    private int definitionBytes;

    /** A definition of this run that serves rows which were read. */
    private static final class Copied {
        int tag;
        long lastTarget;
    }

    public RowWriter(ObjectCodec objects) {
        this(objects, Integer.MAX_VALUE);
    }

    /** Refuses a message that takes more than {@code maxBytes}, with its topic's definition if it needs one. */
    public RowWriter(ObjectCodec objects, int maxBytes) {
        this.objects = objects;
        encoders = new Encoders(objects.version());
        this.maxBytes = maxBytes;
    }

    /** Starts a new run, which a reader can begin at. */
    public void reset() {
        epoch++;
        copied.clear();
        definitions = 0;
        definitionBytes = 0;
    }

    /** Defines the message's topic now, unless this run has done so. */
    @SuppressWarnings("unchecked") // only its topic is read
    public void define(Message<?> message, ByteWriter out) throws CodecException {
        TopicEncoder encoder = encoders.of((Message<Object>) message);
        if (encoder.epoch != epoch) {
            define(encoder, out);
        }
    }

    public int definitions() {
        return definitions;
    }

    /**
     * Returns a writer for the rest of this run, which defines each topic anew. Its bytes can follow those that this one
     * goes on to write, so long as this one's {@link #definitions} stay as many as they are now.
     */
    public RowWriter sequel() {
        RowWriter sequel = new RowWriter(objects, maxBytes);
        sequel.definitions = definitions;
        sequel.definitionBytes = definitionBytes;
        return sequel;
    }

    /**
     * Appends a row. If that fails, {@code out} and this writer are as they were.
     *
     * @param mark {@link #PLAIN}, {@link #RETAINED} or {@link #FORGET}
     * @param origin the name of the peer to store with it
     * @throws Refusal if an object would not come back as it was, or is past a limit
     * @throws CodecException if the run has no room for another definition
     */
    @SuppressWarnings("unchecked") // the fields come from the message's own topic
    public void write(Message<?> message, int mark, @Nullable String origin, ByteWriter out) throws CodecException {
        Message<Object> any = (Message<Object>) message;
        TopicEncoder encoder = encoders.of(any);
        int start = out.size();
        boolean isNew = encoder.epoch != epoch;
        if (isNew) {
            define(encoder, out);
        }
        if (mark != PLAIN || origin != null) {
            writeMarks(mark, origin, out);
        }
        byte[] bytes = out.room(encoder.maxBytes);
        long target = encoder.lastTarget;
        int at;
        if (any.hasTarget()) {
            target = any.target();
            at = ByteWriter.putVarint(bytes, out.size(), encoder.tag + 1);
            at = ByteWriter.putVarint(bytes, at, ByteWriter.zigzag(target - encoder.lastTarget));
        } else {
            at = ByteWriter.putVarint(bytes, out.size(), encoder.tag);
        }
        try {
            if (mark == FORGET) {
                out.resize(at);
            } else {
                encoder.writeFields(any, out, at, objects);
            }
            if (out.size() - start > maxBytes) {
                throw tooLong(encoder, out.size() - start);
            }
        } catch (CodecException refused) {
            out.resize(start);
            if (isNew) {
                undefine(encoder);
            }
            throw new Refusal(encoder.topic, refused);
        }
        encoder.lastTarget = target;
    }

    /** Appends a row that was read, with no game class. Its objects must be of this writer's version. */
    public void write(Row row, ByteWriter out) throws CodecException {
        Copied definition = copied.get(row.schema());
        if (definition == null) {
            definition = new Copied();
            definition.tag = define(row.schema(), row.schema().toBytes(), out);
            copied.put(row.schema(), definition);
        }
        writeMarks(row.mark, row.origin, out);
        out.putVarint(definition.tag + (row.hasTarget ? 1 : 0));
        if (row.hasTarget) {
            out.putSigned(row.target - definition.lastTarget);
            definition.lastTarget = row.target;
        }
        if (!row.isForget()) {
            row.writeFields(out);
        }
    }

    private CodecException tooLong(TopicEncoder encoder, int bytes) {
        return new CodecException("a message of " + encoder.schema.describe(null) + " takes " + bytes
                + " bytes, past the limit of " + maxBytes + "; send it in parts");
    }

    private void writeMarks(int mark, @Nullable String origin, ByteWriter out) {
        if (mark != PLAIN) {
            out.putVarint(mark);
        }
        if (origin != null) {
            if (origins.size() > MAX_CACHED_ORIGINS) {
                origins.clear();
            }
            out.putVarint(Tag.ORIGIN);
            out.putSized(origins.computeIfAbsent(origin, name -> name.getBytes(StandardCharsets.UTF_8)));
        }
    }

    private void define(TopicEncoder encoder, ByteWriter out) throws CodecException {
        encoder.tag = define(encoder.schema, encoder.definition, out);
        encoder.lastTarget = 0;
        encoder.epoch = epoch;
    }

    /** Returns the tag of its rows. */
    private int define(TopicSchema schema, byte[] definition, ByteWriter out) throws CodecException {
        if (definitions == Tag.MAX_DEFINITIONS || definition.length > Tag.MAX_DEFINITION_BYTES - definitionBytes) {
            throw new CodecException(schema.describe(null) + " is past the limit of " + Tag.MAX_DEFINITIONS
                    + " topics, or " + Tag.MAX_DEFINITION_BYTES + " bytes of their names, fields and enum constants");
        }
        out.putVarint(Tag.DEFINITION);
        out.putSized(definition);
        definitionBytes += definition.length;
        return Tag.ROW + 2 * definitions++;
    }

    private void undefine(TopicEncoder encoder) {
        definitionBytes -= encoder.definition.length;
        definitions--;
        encoder.epoch = -1;
    }
}
