package io.tickbus.record;

import io.tickbus.Bus;
import io.tickbus.record.harness.Topics;
import io.tickbus.record.internal.file.Marks;
import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.ObjectCodec;
import io.tickbus.record.internal.rows.RowReader;
import io.tickbus.record.internal.rows.Tag;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Jazzer's target, which the profile "fuzz" runs. An input is laid out as the version 1 files are, which seed it. The
 * heads of its blocks are made anew, or no change would get past their checksums.
 */
public final class ReaderFuzz {
    private static final int HEADER = 12;
    private static final int HEAD = 16;
    private static final byte[] END = {4};
    private static final Path SCRATCH = Path.of("fuzzed.tbr");
    private static final ObjectCodec OBJECTS =
            new ObjectCodec(1, Codecs.builder().build(), 1 << 20);
    private static final Bus BUS = Bus.create();

    private ReaderFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        int end = input.length - HEAD - END.length;
        if (end <= HEADER + HEAD) {
            return;
        }
        boolean snapshot = input[HEADER - 2] == 2;
        int setupEnd = snapshot ? HEADER : HEADER + HEAD + (input[HEADER] & 0xff);
        if (setupEnd + HEAD >= end) {
            return;
        }
        byte[] run = Arrays.copyOfRange(input, setupEnd + HEAD, end);
        readRows(run);
        if (Arrays.hashCode(input) % 8 == 0) { // opening a file is many times slower
            List<byte[]> bodies = snapshot
                    ? List.of(run, END)
                    : List.of(Arrays.copyOfRange(input, HEADER + HEAD, setupEnd), run, END);
            AnyFile.isRefused(snapshot, bodies, SCRATCH);
        }
    }

    private static void readRows(byte[] run) {
        Topics.declare();
        RowReader rows = new RowReader(1 << 20);
        int start = Math.min(2, run.length);
        ByteReader in = new ByteReader().wrap(run, start, run.length - start);
        try {
            for (int tag = rows.next(in); tag != Tag.END; tag = rows.next(in)) {
                if (tag == Tag.ROW) {
                    Marks.message(rows.row().copy(), BUS, OBJECTS);
                }
            }
        } catch (CodecException refused) {
            // The one way in which it may fail.
        }
    }
}
