package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.CRC32C;

/** Numbers and checksums blocks, and hands each to the stream in one write. */
final class BlockWriter {
    private final OutputStream stream;
    private final ByteWriter block = new ByteWriter(2 * Format.RUN_BYTES);
    private final CRC32C crc = new CRC32C();
    private int number;

    BlockWriter(Format format, OutputStream stream, int firstNumber) throws IOException {
        this.stream = stream;
        number = firstNumber;
        format.writeHeader(stream);
    }

    /** Returns where to put the block's contents, before {@link #end}. */
    ByteWriter begin(int type) {
        block.resize(Format.HEAD_BYTES);
        block.putByte(type);
        return block;
    }

    ByteWriter beginRun(long frame, long millis) {
        begin(Format.RUN).putVarint(frame);
        block.putVarint(millis);
        return block;
    }

    void end() throws IOException {
        int length = block.size() - Format.HEAD_BYTES;
        if (length > Format.MAX_BODY_BYTES) {
            throw new IOException("a block of " + length + " bytes is past the limit of " + Format.MAX_BODY_BYTES
                    + "; name fewer topics as inputs, or exclude fewer");
        }
        block.resize(0);
        block.putInt(length);
        block.putInt(number++);
        block.putInt(checksum(crc, block.array(), Format.HEAD_BYTES, length));
        block.putInt(checksum(crc, block.array(), 0, block.size()));
        stream.write(block.array(), 0, Format.HEAD_BYTES + length);
    }

    /** Returns the number that the next block will have. */
    int nextNumber() {
        return number;
    }

    /** Marks the file as complete. */
    void finish() throws IOException {
        begin(Format.END);
        end();
    }

    static int checksum(CRC32C crc, byte[] bytes, int offset, int length) {
        crc.reset();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }
}
