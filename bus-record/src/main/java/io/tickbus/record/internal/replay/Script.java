package io.tickbus.record.internal.replay;

import io.tickbus.Bus;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.internal.spi.Internals;
import io.tickbus.record.internal.file.Entry;
import io.tickbus.record.internal.file.EntryReader;
import io.tickbus.record.internal.file.Format;
import io.tickbus.record.internal.file.Marks;
import io.tickbus.record.internal.file.RecordingFile;
import io.tickbus.record.internal.rows.Binding;
import io.tickbus.record.internal.rows.Checksum;
import io.tickbus.record.internal.rows.ObjectCodec;
import io.tickbus.record.internal.rows.Printable;
import io.tickbus.record.internal.rows.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A recording as a replay follows it: the entry that is due next, and how the game's messages compare with it. */
final class Script {
    private static final Internals INTERNALS = Internals.get();
    private static final String CHANGED =
            "The game's rules have changed, or they depend on something that the recording"
                    + " lacks, such as a clock, a seed or the order of a hash set.";

    private final RecordingFile file;
    private final EntryReader entries;
    private final Bus bus;
    private final ObjectCodec objects = new ObjectCodec(Format.MAX_OBJECT_BYTES);
    private final Checksum checksum = new Checksum(objects);
    private int entry;
    /** The entry's argument. A count goes down as its messages are taken. */
    private long argument;

    private long frame;
    private long messages;

    Script(RecordingFile file, Bus bus) throws IOException {
        this.file = file;
        this.bus = bus;
        entries = file.entries();
        objects.warmUp(Topic.all());
        advance();
    }

    int entry() {
        return entry;
    }

    long argument() {
        return argument;
    }

    /** Moves on to the next entry. The values retained at the start matter only to a seek. */
    void advance() throws IOException {
        if (entry == Entry.FRAME) {
            frame++;
            messages = 0;
        } else if (entry == Entry.MESSAGE) {
            messages++;
        }
        do {
            entry = file.next();
            argument = entries.argument();
        } while (entry == Entry.INITIAL || (argument == 0 && (entry == Entry.EXCLUDED || entry == Entry.UNSTORED)));
    }

    /** Moves on by one of the messages that the entry counts. */
    void countOff() throws IOException {
        if (--argument == 0) {
            advance();
        }
    }

    /** Tells whether the frame has no drain left. */
    boolean isFrameOver() {
        return entry == Entry.CHECKSUM || entry == Entry.FRAME || entry == Entry.END;
    }

    boolean isInputDue() {
        return file.setup().inputs().contains(entries.row().schema().name());
    }

    boolean isInput(Message<?> message) {
        return file.setup().inputs().contains(message.topic().name());
    }

    boolean isExcluded(Message<?> message) {
        return file.setup().excluded().contains(message.topic().name());
    }

    /** Returns null if this game has not declared the topic of the row that is due. */
    @Nullable
    Binding binding() throws IOException {
        return entries.row().definition().bind();
    }

    /** Returns the row that is due as a message, or null if it has to be passed over. */
    @Nullable
    Message<?> message() throws IOException {
        return Marks.message(entries.row(), bus, objects);
    }

    boolean matches(Binding binding, Message<?> actual) throws IOException {
        Row row = entries.row();
        return row.isForget() == INTERNALS.isForget(actual) && binding.matches(row, actual, objects);
    }

    void addToChecksum(Message<?> actual) throws IOException {
        checksum.add(actual, INTERNALS.isForget(actual));
        messages++;
    }

    /** Replaces the live values of an input topic with those that the subscription got in the recording. */
    List<Message<?>> catchUp(List<Message<?>> live) throws IOException {
        List<Message<?>> values = new ArrayList<>(live);
        values.removeIf(this::isInput);
        if (entry == Entry.CATCH_UP) {
            for (advance(); entry == Entry.CAUGHT_UP; advance()) {
                Message<?> value = message();
                if (value != null) {
                    values.add(value);
                }
            }
        }
        return values;
    }

    /** Ends the frame, and returns how it differed. {@code surplus} is a message left over where none was. */
    @Nullable
    Difference endFrame(@Nullable Message<?> surplus) throws IOException {
        while (!isFrameOver() && entry != Entry.MESSAGE && entry != Entry.UNSTORED) {
            advance();
        }
        if (!isFrameOver()) {
            return Difference.at(
                    frame,
                    messages,
                    describeDue(),
                    "the end of the frame",
                    "A handler threw, or the loop does not drain, settle and advance as it did.");
        } else if (surplus != null) {
            return Difference.at(frame, messages, "the end of the frame", describe(surplus), cure(surplus));
        }
        long expected = entry == Entry.CHECKSUM ? argument : 0;
        long actual = checksum.finish();
        if (actual != expected) {
            return Difference.in(
                    frame,
                    "messages with checksum " + Long.toHexString(expected),
                    "messages with checksum " + Long.toHexString(actual),
                    CHANGED + " Record without inputsOnly to see which message differs.");
        }
        while (entry != Entry.FRAME && entry != Entry.END) {
            advance();
        }
        advance();
        return null;
    }

    /** Describes how {@code actual}, or with null the lack of any message, differs from the one that is due. */
    Difference differs(@Nullable Message<?> actual) throws IOException {
        String expected = describeDue();
        return Difference.at(frame, messages, expected, actual == null ? "no message" : describe(actual), cure(actual));
    }

    Difference unreadable(IOException failure) {
        return Difference.at(
                frame,
                messages,
                "a message that can be read and compared",
                String.valueOf(file.unreadable(failure).getMessage()),
                "Replay it with the version of the game that recorded it.");
    }

    private String describeDue() throws IOException {
        if (entry == Entry.UNSTORED) {
            return "another message, which an inputs-only recording does not store";
        }
        Message<?> due = message();
        return due == null
                ? "a message of topic " + Printable.quote(entries.row().schema().name())
                : describe(due);
    }

    private static String describe(Message<?> message) {
        if (!INTERNALS.isForget(message)) {
            return message.toString();
        }
        return "a forget of " + message.topic() + (message.hasTarget() ? " for target " + message.target() : "");
    }

    private String cure(@Nullable Message<?> actual) {
        List<String> names = new ArrayList<>();
        if (entry == Entry.MESSAGE) {
            names.add(Printable.quote(entries.row().schema().name()));
        }
        if (actual != null && !names.contains(Printable.quote(actual.topic().name()))) {
            names.add(Printable.quote(actual.topic().name()));
        }
        return CHANGED + " If " + (names.isEmpty() ? "a topic" : String.join(" or ", names))
                + " comes from another thread or from outside the game, record it among the inputs.";
    }
}
