package io.tickbus.model;

import io.tickbus.Draft;
import io.tickbus.HandlerException;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.Message;
import io.tickbus.ObjectField;
import io.tickbus.Publisher;
import io.tickbus.Topic;
import io.tickbus.TopicBatch;
import io.tickbus.internal.spi.Internals;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns notes into Tickbus's messages, and back. */
final class RealNotes {
    private static final Topic<Note> NARROW = Topic.named("model.narrow");
    private static final IntField<Note> NARROW_NUMBER = NARROW.intField("number");
    private static final ObjectField<Note, String> NARROW_TEXT = NARROW.objectField("text", String.class);

    /** Keeps its data in the last places of a slot, where the narrow topic has nothing. */
    private static final Topic<Note> WIDE = Topic.named("model.wide");

    private static final List<LongField<Note>> WIDE_WORDS =
            IntStream.range(0, 8).mapToObj(i -> WIDE.longField("word" + i)).toList();
    private static final ObjectField<Note, String> WIDE_UNSET = WIDE.objectField("unset", String.class);
    private static final ObjectField<Note, String> WIDE_TEXT = WIDE.objectField("text", String.class);

    private static final Topic<Note> VALUE = Topic.of("model.value", Note.class);
    static final List<Topic<Note>> TOPICS = List.of(NARROW, WIDE, VALUE);

    private RealNotes() {}

    static Draft<Note> write(Publisher publisher, Post post) {
        Draft<Note> draft = write(publisher, post.note());
        return post.mark() == Post.Mark.RETAIN ? draft.retain() : draft;
    }

    static Draft<Note> write(Publisher publisher, Note note) {
        Topic<Note> topic = TOPICS.get(note.topic());
        Draft<Note> draft = publisher.begin(topic);
        if (note.target() != null) {
            long target = note.target();
            draft = target == (int) target ? draft.to((int) target) : draft.to(target);
        }
        if (topic.equals(VALUE)) {
            return draft.value(note);
        }
        if (note.number() != 0) {
            draft = topic.equals(NARROW)
                    ? draft.set(NARROW_NUMBER, note.number())
                    : draft.set(WIDE_WORDS.get(note.number() % 8), note.number());
        }
        return note.text() == null ? draft : draft.set(topic.equals(NARROW) ? NARROW_TEXT : WIDE_TEXT, note.text());
    }

    static void add(TopicBatch<Note> batch, Note note) {
        Topic<Note> topic = TOPICS.get(note.topic());
        if (note.target() == null) {
            batch.add();
        } else {
            batch.add(note.target());
        }
        if (topic.equals(VALUE)) {
            batch.value(note);
            return;
        }
        if (note.number() != 0 && topic.equals(NARROW)) {
            batch.set(NARROW_NUMBER, note.number());
        } else if (note.number() != 0) {
            batch.set(WIDE_WORDS.get(note.number() % 8), note.number());
        }
        if (note.text() != null) {
            batch.set(topic.equals(NARROW) ? NARROW_TEXT : WIDE_TEXT, note.text());
        }
    }

    /** Reads every field, so that one left over from another message makes a different note. */
    static Note read(Message<?> message) {
        int topic = TOPICS.indexOf(message.topic());
        Long target = message.hasTarget() ? message.target() : null;
        Message<Note> m = message.as(TOPICS.get(topic));
        if (m.is(NARROW)) {
            return new Note(topic, target, m.get(NARROW_NUMBER), m.get(NARROW_TEXT));
        }
        if (m.is(WIDE)) {
            long sum = 0;
            for (LongField<Note> word : WIDE_WORDS) {
                sum += m.get(word);
            }
            return new Note(topic, target, (int) sum, m.get(WIDE_UNSET) == null ? m.get(WIDE_TEXT) : "stale");
        }
        return Internals.get().isForget(m)
                ? new Note(topic, target, 0, null)
                : new Note(topic, target, m.value().number(), m.value().text());
    }

    static Subject.Failure failure(HandlerException e) {
        List<String> causes = Stream.concat(Stream.of(e), Stream.of(e.getSuppressed()))
                .map(each -> (each instanceof HandlerException ? each.getCause() : each).getMessage())
                .toList();
        return new Subject.Failure(e.inboxName(), e.message() == null ? null : read(e.message()), causes);
    }
}
