package io.tickbus.record.internal.tree;

/** The CBOR tags of version 2. The first four mean what their registrations say, and the others are this format's. */
final class Tags {
    static final int EMBEDDED = 24;
    static final int SHAREABLE = 28;
    static final int SHARED = 29;
    static final int CONSTANT = 39;
    static final int COLLECTION = 0x7462;
    static final int NAMED = 0x7463;
    static final int REFERENCE = 0x7464;
    static final int UTF_16 = 0x7465;

    private Tags() {}
}
