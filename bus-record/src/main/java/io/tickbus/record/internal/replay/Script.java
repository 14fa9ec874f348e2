package io.tickbus.record.internal.replay;

import io.tickbus.Bus;
import io.tickbus.Draft;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.internal.spi.Internals;
import io.tickbus.record.Codecs;
import io.tickbus.record.internal.file.Entry;
import io.tickbus.record.internal.file.EntryReader;
import io.tickbus.record.internal.file.Format;
import io.tickbus.record.internal.file.Marks;
import io.tickbus.record.internal.file.RecordingFile;
import io.tickbus.record.internal.rows.Binding;
import io.tickbus.record.internal.rows.Checksum;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.ObjectCodec;
import io.tickbus.record.internal.rows.Printable;
import io.tickbus.record.internal.rows.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A recording as a replay follows it: the entry that is due next, and how the game's messages compare with it. */
final class Script {
    private static final Internals INTERNALS = Internals.get();
    private static final String CHANGED =
            "The game's rules have changed, or they depend on something that the recording"
                    + " lacks, such as a clock, a seed or the order of a hash set.";

    private final RecordingFile file;
    private final EntryReader entries;
    private final Roles roles;
    private final Bus bus;
    private final ObjectCodec objects;
    private final Checksum checksum;
    private int entry;
    /** The entry's argument. A count goes down as its messages are taken. */
    private long argument;
    /** How many of the next messages were posted before the checkpoint that the replay started from. */
    private long carried;

    private long frame;
    private long messages;

    Script(RecordingFile file, Roles roles, Bus bus, Codecs codecs) {
        this.file = file;
        this.roles = roles;
        this.bus = bus;
        entries = file.entries();
        objects = new ObjectCodec(file.version(), codecs, Format.MAX_OBJECT_BYTES);
        checksum = new Checksum(objects);
        objects.warmUp(Topic.all());
    }

    /** Moves to the first entry. */
    void rewind(long backlog) throws IOException {
        frame = file.firstFrame();
        file.seek(frame, null);
        entry = Entry.BEGIN;
        messages = 0;
        carried = backlog;
        advance();
    }

    int entry() {
        return entry;
    }

    long argument() {
        return argument;
    }

    Row row() {
        return entries.row();
    }

    /** Moves on to the next entry that matters to a replay. */
    void advance() throws IOException {
        if (isMessage()) {
            messages++;
            carried -= carried > 0 ? 1 : 0;
        } else if (entry == Entry.EXCLUDED) {
            carried = Math.max(0, carried - argument);
        } else if (Entry.endsFrame(entry)) {
            frame++;
            messages = 0;
        }
        do {
            entry = file.next();
            argument = entries.argument();
        } while (isIdle());
        if (roles.ignoresAny() && isMessage() && roles.isIgnored(row())) {
            messages++;
            entry = Entry.EXCLUDED;
            argument = 1;
        }
    }

    private boolean isIdle() {
        return switch (entry) {
            case Entry.INITIAL, Entry.BEGIN, Entry.CHECKPOINT -> true;
            case Entry.EXCLUDED, Entry.UNSTORED -> argument == 0;
            case Entry.CAUGHT_UP, Entry.CAUGHT_UP_GAP -> roles.isIgnored(row());
            default -> false;
        };
    }

    /** Moves on by one message, which may be one of those that the entry counts. */
    void countOff() throws IOException {
        if (isMessage() || argument == 1) {
            advance();
        } else {
            argument--;
        }
    }

    /** Moves past as many of the messages that the entry counts as are {@linkplain #isCarried carried}. */
    void skipCarried() throws IOException {
        if (argument <= carried) {
            advance();
        } else {
            argument -= carried;
            carried = 0;
        }
    }

    /** Tells whether one message is due, with a row. */
    boolean isMessage() {
        return entry == Entry.MESSAGE || entry == Entry.GAP;
    }

    boolean isCaughtUpValueOf(String topic) {
        return (entry == Entry.CAUGHT_UP || entry == Entry.CAUGHT_UP_GAP)
                && row().schema().name().equals(topic);
    }

    /** Tells whether the next message is older than all that the game has posted in this replay. */
    boolean isCarried() {
        return carried > 0;
    }

    /** Tells whether a message is due that the game will not post again. */
    boolean isFromFile() {
        return isMessage() && (carried > 0 || roles.isInput(row()));
    }

    /** Tells whether the frame has no drain left. */
    boolean isFrameOver() {
        return entry == Entry.CHECKSUM || Entry.endsFrame(entry) || entry == Entry.END;
    }

    /** Tells whether the row that is due changed the bus's retained values, as a replayed input never does. */
    boolean retainsOnBus() {
        return entry == Entry.MESSAGE && (row().isRetained() || row().isForget()) && !roles.isInput(row());
    }

    /** Returns a row as a draft, or null if it has to be passed over. It resolves the stand-ins. */
    @Nullable
    Draft<?> draft(Row row) throws CodecException {
        return Marks.draft(row, bus, objects);
    }

    @Nullable
    Message<?> message(Row row) throws CodecException {
        return Marks.message(row, bus, objects);
    }

    /** Tells whether the row that is due is of a topic that this game has not declared. */
    boolean isUndeclared() throws CodecException {
        return isMessage() && row().definition().bind() == null;
    }

    /** Compares a live message with the one that is due, as far as the file allows before the frame's end. */
    boolean matches(Message<?> actual) throws CodecException {
        if (entry == Entry.GAP) {
            return actual.topic().name().equals(row().schema().name());
        } else if (entry == Entry.MESSAGE) {
            Binding binding = Objects.requireNonNull(row().definition().bind());
            if (row().isForget() != INTERNALS.isForget(actual) || !binding.matches(row(), actual, objects)) {
                return false;
            }
        }
        sum(actual);
        messages += entry == Entry.UNSTORED ? 1 : 0;
        return true;
    }

    /** Adds the message that is due to the frame's checksum, if that stands for it. */
    void sum(Message<?> message) throws CodecException {
        if (file.setup().inputsOnly() && !roles.isInput(message)) {
            checksum.add(message, INTERNALS.isForget(message));
        }
    }

    /** Moves past the rest of a frame's drains, up to a message that is still due in it. */
    void skipDrains() throws IOException {
        while (!isFrameOver() && !isMessage() && entry != Entry.UNSTORED) {
            advance();
        }
    }

    /** Returns how a frame that has ended differed. {@code surplus} is a message left over where none was. */
    @Nullable
    Difference atEndOfFrame(@Nullable Message<?> surplus) {
        if (!isFrameOver()) {
            return at(
                    describeDue(),
                    "the end of the frame",
                    "A handler threw, or the loop does not drain, settle and advance as it did.");
        } else if (entry == Entry.CUT) {
            return null; // the recording does not know how it would have ended
        } else if (surplus != null) {
            return surplus(surplus);
        }
        long expected = entry == Entry.CHECKSUM ? argument : 0;
        long actual = checksum.finish();
        return actual == expected
                ? null
                : Difference.in(
                        frame,
                        "messages with checksum " + Long.toHexString(expected),
                        "messages with checksum " + Long.toHexString(actual),
                        CHANGED + " Record without inputsOnly to see which message differs." + ignoredInChecksum());
    }

    Difference surplus(Message<?> actual) {
        return at("the end of the frame", describe(actual), cure(actual));
    }

    /** Describes how {@code actual}, or with null the lack of any message, differs from the one that is due. */
    Difference differs(@Nullable Message<?> actual) {
        return at(describeDue(), actual == null ? "no message" : describe(actual), cure(actual));
    }

    /** Describes a gap where a message had to come from the file. */
    Difference gap() {
        return at(
                "a message of topic " + Printable.quote(row().schema().name()) + ", from the file",
                "a gap, since it could not be stored",
                entries.reason().isEmpty() ? "The recorder reported why." : Printable.of(entries.reason()));
    }

    Difference unreadable(IOException failure) {
        return at(
                "a message that can be read and compared",
                String.valueOf(file.unreadable(failure).getMessage()),
                "Replay it with the version of the game that recorded it, and the same codecs.");
    }

    private Difference at(String expected, String actual, String cure) {
        return Difference.at(frame, messages, expected, actual, cure);
    }

    private String describeDue() {
        if (entry == Entry.UNSTORED) {
            return "another message, which an inputs-only recording does not store";
        }
        String vaguely = "a message of topic " + Printable.quote(row().schema().name());
        try {
            Message<?> due = entry == Entry.GAP ? null : message(row());
            return due == null ? vaguely : describe(due);
        } catch (CodecException unreadable) {
            return vaguely + ", but " + unreadable.getMessage();
        }
    }

    private static String describe(Message<?> message) {
        if (!INTERNALS.isForget(message)) {
            return message.toString();
        }
        return "a forget of " + message.topic() + (message.hasTarget() ? " for target " + message.target() : "");
    }

    private String cure(@Nullable Message<?> actual) {
        List<String> names = new ArrayList<>();
        if (isMessage()) {
            names.add(Printable.quote(row().schema().name()));
        }
        if (actual != null && !names.contains(Printable.quote(actual.topic().name()))) {
            names.add(Printable.quote(actual.topic().name()));
        }
        return CHANGED + " If " + (names.isEmpty() ? "a topic" : String.join(" or ", names))
                + " comes from another thread or from outside the game, record it among the inputs."
                + " If it does not matter to the rules, have the replay ignore it." + ignoredInChecksum();
    }

    private String ignoredInChecksum() {
        return file.setup().inputsOnly() && roles.ignoresAny()
                ? " A topic that is in the checksums of an inputs-only recording cannot be ignored."
                : "";
    }
}
