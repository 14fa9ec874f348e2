package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.Tag;

/** What a recording holds between its rows, by tag. A varint follows the tag unless it says otherwise here. */
public final class Entry {
    /** A frame has ended. Nothing follows. */
    public static final int FRAME = 4;
    /** One drain of a frame has ended: twice what it returned, plus 1 if it left no backlog. */
    public static final int PASS = 5;
    /** A message that a scope kept, or caught up on, was delivered. Nothing follows. */
    public static final int KEPT = 6;
    /** So many messages of excluded topics were taken. */
    public static final int EXCLUDED = 7;
    /** So many messages were taken that only the frame's checksum stands for. */
    public static final int UNSTORED = 8;
    /** That checksum, in eight bytes. */
    public static final int CHECKSUM = 9;
    /** So many from-now scopes were opened after the message was posted whose row follows. */
    public static final int MARKED = 10;
    /** The row follows of a value that was retained before the file began. */
    public static final int INITIAL = 11;
    /** A retained subscription has started, with so many values of an input topic. */
    public static final int CATCH_UP = 12;
    /** The row of one of those values follows. */
    public static final int CAUGHT_UP = 13;
    /** A frame begins, so many milliseconds after the one before. */
    public static final int BEGIN = 14;
    /** An object could not be stored: one of the roles below, the reason, and a row with the topic and target. */
    public static final int GAP = 15;

    /** A gap stands for a message, for one that was retained, or for a value that a subscription caught up on. */
    public static final int OF_MESSAGE = 0;

    public static final int OF_RETAINED = 1;
    public static final int OF_CAUGHT_UP = 2;

    /** A message was taken. A reader also returns this for {@link #MARKED}. */
    public static final int MESSAGE = Tag.ROW;

    /** This and the rest are a reader's own, and not stored. There is nothing more to read. */
    public static final int END = Tag.END;
    /** The last frame has no more entries, and never ended. */
    public static final int CUT = -2;
    /** A whole checkpoint has been passed. */
    public static final int CHECKPOINT = -3;
    /** A gap in the place of {@link #CAUGHT_UP}. */
    public static final int CAUGHT_UP_GAP = -4;

    private Entry() {}

    public static boolean endsFrame(int entry) {
        return entry == FRAME || entry == CUT;
    }
}
