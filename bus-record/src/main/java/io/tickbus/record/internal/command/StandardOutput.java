package io.tickbus.record.internal.command;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Unlike {@code System.out}, it tells when its reader has gone, so that a long dump does not run on to its end. */
final class StandardOutput extends OutputStream {
    private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);
    private final long start = position();

    /** The output was a pipe or a terminal, and nobody reads it any more. */
    static final class ReaderGone extends IOException {
        private static final long serialVersionUID = 1;

        ReaderGone(IOException cause) {
            super(cause);
        }
    }

    @Override
    public void write(int octet) throws IOException {
        write(new byte[] {(byte) octet}, 0, 1);
    }

    /** Java gives no error number, and words the error in the user's language. But a full disk is never a pipe. */
    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            out.write(bytes, offset, length);
        } catch (IOException failure) {
            throw isPipe() ? new ReaderGone(failure) : failure;
        }
    }

    /** A pipe has no position. Windows makes one up, which writing does not move. */
    private boolean isPipe() {
        return start < 0 || (File.separatorChar == '\\' && position() <= start);
    }

    private long position() {
        try {
            return out.getChannel().position();
        } catch (IOException unseekable) {
            return -1;
        }
    }
}
