package io.tickbus.aeron.internal.session;

import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.CodecException;
import java.util.HashSet;
import java.util.Set;

/**
 * The first frame in each direction. Every version starts it alike, up to the name, so that two versions can refuse
 * each other in words. What later versions add comes at its end, where version 1 does not look.
 *
 * @param form the version in which it is written, which is the oldest that its sender speaks
 * @param newest the newest version that its sender speaks
 * @param instance a random number that tells a restarted bridge from one that has only reconnected
 * @param receives the IDs of the topics that its sender lets in
 */
record Hello(
        int form,
        int newest,
        WayBack wayBack,
        long instance,
        String name,
        int timeoutMillis,
        Set<Long> receives,
        Ticket ticket) {
    static final int FORM = 1;
    static final int NEWEST = 2;

    /** "TKBW", as a little-endian number. */
    private static final int MAGIC = 0x57424b54;

    private static final int MAX_NAME_LENGTH = 256;
    private static final int MAX_BYTES_A_CHAR = 3;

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

    /** Returns the version that its sender and this bridge agree on. Objects are written in the format of that number. */
    int version() {
        return Math.min(newest, NEWEST);
    }

    static Hello read(ByteReader in) throws CodecException {
        if (in.getInt() != MAGIC) {
            throw new CodecException("the greeting is not a bridge's");
        }
        int form = in.getCount(Integer.MAX_VALUE, "the version");
        WayBack wayBack = WayBack.read(in);
        long instance = in.getLong();
        String name = checked(in.getName());
        if (form != FORM) {
            return new Hello(form, FORM, wayBack, instance, name, Integer.MAX_VALUE, Set.of(), Ticket.NONE);
        }
        int timeoutMillis = in.getCount(Integer.MAX_VALUE, "the timeout");
        Set<Long> receives = new HashSet<>();
        for (int left = in.getCount(Selection.MAX_TOPICS, "the number of topics"); left > 0; left--) {
            receives.add(in.getLong());
        }
        if (in.remaining() == 0) {
            return new Hello(form, FORM, wayBack, instance, name, timeoutMillis, receives, Ticket.NONE);
        }
        int newest = in.getCount(Integer.MAX_VALUE, "the newest version");
        if (newest <= FORM) {
            throw new CodecException("the greeting goes on, but its newest version is " + newest);
        }
        String exactName = checked(in.getText(MAX_BYTES_A_CHAR * MAX_NAME_LENGTH));
        Ticket ticket = new Ticket(in.getText(MAX_BYTES_A_CHAR * Ticket.MAX_LENGTH));
        return new Hello(form, newest, wayBack, instance, exactName, timeoutMillis, receives, ticket);
    }

    private static String checked(String name) throws CodecException {
        if (name.isBlank() || name.length() > MAX_NAME_LENGTH) {
            throw new CodecException("the name is blank, or has more than " + MAX_NAME_LENGTH + " characters");
        }
        return name;
    }

    void write(ByteWriter out) {
        out.putInt(MAGIC);
        out.putVarint(form);
        wayBack.write(out);
        out.putLong(instance);
        out.putString(name);
        out.putVarint(timeoutMillis);
        out.putVarint(receives.size());
        receives.forEach(out::putLong);
        if (newest > FORM) {
            out.putVarint(newest);
            out.putText(name); // again, since UTF-8 cannot hold a name that was cut in the middle of an emoji
            out.putText(ticket.text());
        }
    }
}
