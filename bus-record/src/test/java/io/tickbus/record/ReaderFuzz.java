package io.tickbus.record;

import io.tickbus.Bus;
import io.tickbus.record.harness.Topics;
import io.tickbus.record.internal.file.Entry;
import io.tickbus.record.internal.file.Marks;
import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.ObjectCodec;
import io.tickbus.record.internal.rows.RowReader;
import io.tickbus.record.internal.rows.Tag;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Jazzer's target, which the profile "fuzz" runs. An input is laid out as a file is, and the files of both versions seed
 * it. The heads of its blocks are made anew, or no change would get past their checksums.
 */
public final class ReaderFuzz {
    private static final int HEADER = 12;
    private static final int HEAD = 16;
    private static final int RUN = 2;
    private static final Path SCRATCH = Path.of("fuzzed.tbr");
    private static final ObjectCodec OBJECTS =
            new ObjectCodec(ObjectCodec.LATEST, Codecs.builder().build(), 1 << 20);
    private static final List<ObjectCodec> BY_VERSION = List.of(OBJECTS.forVersion(1), OBJECTS);
    private static final Bus BUS = Bus.create();

    private ReaderFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length <= HEADER + HEAD) {
            return;
        }
        int version = input[HEADER - 4] == 1 ? 1 : 2;
        List<byte[]> bodies = new ArrayList<>();
        for (int start = HEADER + HEAD, end; start < input.length; start = end + HEAD) {
            int length = ByteBuffer.wrap(input).order(ByteOrder.LITTLE_ENDIAN).getChar(start - HEAD);
            end = Math.min(input.length, start + Math.max(1, length));
            bodies.add(Arrays.copyOfRange(input, start, end));
        }
        bodies.stream().filter(body -> body[0] == RUN).forEach(run -> readRows(run, version));
        if (Arrays.hashCode(input) % 4 == 0) { // opening a file is many times slower
            AnyFile.isRefused(version, input[HEADER - 2] == 2, bodies, SCRATCH);
        }
    }

    private static void readRows(byte[] run, int version) {
        Topics.declare();
        RowReader rows = new RowReader(1 << 20);
        int start = Math.min(1 + version, run.length); // past its type, its frame and from version 2 its time
        ByteReader in = new ByteReader().wrap(run, start, run.length - start);
        try {
            for (int tag = rows.next(in); tag != Tag.END; tag = rows.next(in)) {
                if (tag == Tag.ROW) {
                    Marks.message(rows.row().copy(), BUS, BY_VERSION.get(version - 1));
                } else if (tag == Entry.BEGIN) {
                    in.getVarint();
                }
            }
        } catch (CodecException refused) {
            // The one way in which it may fail.
        }
    }
}
