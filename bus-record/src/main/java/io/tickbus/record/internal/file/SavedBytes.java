package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes what a game saves in a checkpoint, in pieces that each become a block, so that nothing is copied twice. */
public final class SavedBytes extends OutputStream {
    private static final int FIRST_PIECE = 4 << 10;

    private final List<ByteWriter> pieces = new ArrayList<>();
    private ByteWriter last = new ByteWriter(0);
    private int size;
    private @Nullable String refusal;

    @Override
    public void write(int octet) throws IOException {
        admit(1);
        room();
        last.putByte(octet);
        size++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        admit(length);
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, room());
            last.putBytes(bytes, offset + done, count);
            done += count;
            size += count;
        }
    }

    private void admit(int length) throws IOException {
        if (refusal == null && length > Checkpoint.MAX_BYTES - size) {
            refusal = "a checkpoint is past the limit of " + (Checkpoint.MAX_BYTES >> 20)
                    + " MiB; save less, or compress it";
        }
        if (refusal != null) {
            throw new IOException(refusal);
        }
    }

    private int room() {
        if (last.size() == last.array().length) {
            last = new ByteWriter(Math.min(Format.RUN_BYTES, Math.max(FIRST_PIECE, size)));
            pieces.add(last);
        }
        return last.array().length - last.size();
    }

    /** Takes no more. It throws if a write was refused, since a saver may have hidden that. */
    public void seal() throws IOException {
        admit(0);
        refusal = "this checkpoint is over; write all of it before the saver returns";
    }

    public int size() {
        return size;
    }

    List<ByteWriter> pieces() {
        return pieces;
    }
}
