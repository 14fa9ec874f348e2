package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.Tag;

/** What a file holds between its rows, by tag. A varint follows the tag unless it says otherwise here. */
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
    /** In a snapshot, a timeline's time. */
    public static final int TIMELINE = 14;
    /** In a snapshot, a timer's ID, ticks remaining and period, and then its row. */
    public static final int TIMER = 15;

    /** A message was taken. A reader also returns this for {@link #MARKED}. */
    public static final int MESSAGE = Tag.ROW;
    /** Not stored: there is nothing more to read. */
    public static final int END = Tag.END;

    private Entry() {}
}
