package io.tickbus.record.internal.file;

import io.tickbus.record.Codecs;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.ObjectCodec;
import io.tickbus.record.internal.rows.RowWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Gathers entries in memory, as runs of the usual size, until it is known that all of them can be written. */
final class Runs {
    final RowWriter rows;

    private final List<byte[]> full = new ArrayList<>();
    private final ByteWriter out = new ByteWriter(256);

    Runs(Codecs codecs) {
        rows = new RowWriter(new ObjectCodec(Format.VERSION, codecs, Format.MAX_OBJECT_BYTES));
    }

    /** Starts an entry, and returns where its row goes, if it has one. */
    ByteWriter put(int tag, long... arguments) {
        if (out.size() >= Format.RUN_BYTES) {
            full.add(out.toArray());
            out.resize(0);
            rows.reset();
        }
        out.putVarint(tag);
        for (long argument : arguments) {
            out.putVarint(argument);
        }
        return out;
    }

    int blocks() {
        return full.size() + 1;
    }

    void write(BlockWriter blocks, long frame, long millis) throws IOException {
        for (byte[] run : full) {
            blocks.beginRun(frame, millis).putBytes(run, 0, run.length);
            blocks.end();
        }
        blocks.beginRun(frame, millis).putBytes(out.array(), 0, out.size());
        blocks.end();
    }
}
