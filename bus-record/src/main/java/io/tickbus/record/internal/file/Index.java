package io.tickbus.record.internal.file;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Places to start reading a recording at. It is made when the file is opened, and takes some 300 bytes a megabyte. */
final class Index {
    private static final int MIN_SPACING = Format.RUN_BYTES / 2;

    private final List<Mark> marks = new ArrayList<>();
    private final BitSet retaining = new BitSet();

    /** The block that starts a checkpoint or a run, which may be in the middle of a frame. */
    record Mark(long offset, int number, long frame) {}

    Index(Mark first) {
        marks.add(first);
    }

    void offer(Mark mark) {
        if (mark.offset - marks.get(marks.size() - 1).offset >= MIN_SPACING) {
            marks.add(mark);
        }
    }

    /** Notes that a retained value changes after the last mark. */
    void noteRetaining() {
        retaining.set(marks.size() - 1);
    }

    Mark get(int index) {
        return marks.get(index);
    }

    /** Returns the last mark that lies before the start of a frame. */
    int before(long frame) {
        int index = 0;
        while (index + 1 < marks.size() && marks.get(index + 1).frame < frame) {
            index++;
        }
        return index;
    }

    /** Tells whether a retained value changes between this mark and the next. */
    boolean isRetaining(int index) {
        return retaining.get(index);
    }
}
