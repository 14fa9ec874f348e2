package io.tickbus.internal.route;

/** What a subscription listens to. With {@link #ANY_TOPIC}, the first two take every topic. */
public enum Reach {
    /** A topic's messages to one target. */
    ENTITY,
    /** A topic's messages, whatever their target. */
    TOPIC,
    /** The messages that nobody else asked for. */
    UNHEARD,
    AFTER_DRAIN,
    /** The forgets of a topic. */
    FORGETS;

    public static final int ANY_TOPIC = 0;

    private static final Reach[] ALL = values();
    private static final int BITS = 3;

    @SuppressWarnings("EnumOrdinal") // it never leaves this class
    int addressOf(int topicIndex) {
        return topicIndex << BITS | ordinal();
    }

    /** As {@code ENTITY.addressOf}, with no load. */
    static int entityAddressOf(int topicIndex) {
        return topicIndex << BITS;
    }

    static Reach of(int address) {
        return ALL[address & ((1 << BITS) - 1)];
    }

    static int topicOf(int address) {
        return address >>> BITS;
    }
}
