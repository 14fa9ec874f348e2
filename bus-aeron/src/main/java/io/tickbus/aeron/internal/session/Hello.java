package io.tickbus.aeron.internal.session;

import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.CodecException;
import java.util.HashSet;
import java.util.Set;

/**
 * The first frame in each direction. Every version starts it alike, up to the name, so that two versions can refuse
 * each other in words.
 *
 * @param instance a random number that tells a restarted bridge from one that has only reconnected
 * @param receives the IDs of the topics that its sender lets in
 */
record Hello(int version, WayBack wayBack, long instance, String name, int timeoutMillis, Set<Long> receives) {
    static final int VERSION = 1;

    /** "TKBW", as a little-endian number. */
    private static final int MAGIC = 0x57424b54;

    private static final int MAX_NAME_LENGTH = 256;

    /** Where a connector reads. A listener sends {@link #NONE}. */
    record WayBack(int port, int stream) {
        static final WayBack NONE = new WayBack(0, 0);

        static WayBack read(ByteReader in) throws CodecException {
            return new WayBack(in.getCount(Character.MAX_VALUE, "a port"), in.getInt());
        }

        void write(ByteWriter out) {
            out.putVarint(port);
            out.putInt(stream);
        }
    }

    static Hello read(ByteReader in) throws CodecException {
        if (in.getInt() != MAGIC) {
            throw new CodecException("the greeting is not a bridge's");
        }
        int version = in.getCount(Integer.MAX_VALUE, "the version");
        WayBack wayBack = WayBack.read(in);
        long instance = in.getLong();
        String name = in.getName();
        if (name.isBlank() || name.length() > MAX_NAME_LENGTH) {
            throw new CodecException("the name is blank, or has more than " + MAX_NAME_LENGTH + " characters");
        }
        if (version != VERSION) {
            return new Hello(version, wayBack, instance, name, Integer.MAX_VALUE, Set.of());
        }
        int timeoutMillis = in.getCount(Integer.MAX_VALUE, "the timeout");
        Set<Long> receives = new HashSet<>();
        for (int left = in.getCount(Settings.MAX_TOPICS, "the number of topics"); left > 0; left--) {
            receives.add(in.getLong());
        }
        return new Hello(version, wayBack, instance, name, timeoutMillis, receives);
    }

    void write(ByteWriter out) {
        out.putInt(MAGIC);
        out.putVarint(version);
        wayBack.write(out);
        out.putLong(instance);
        out.putString(name);
        out.putVarint(timeoutMillis);
        out.putVarint(receives.size());
        receives.forEach(out::putLong);
    }
}
