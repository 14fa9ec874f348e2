package io.tickbus.record.internal.tree;

/** What a reader must know of a collection beside its items, by the bits that are stored. */
public final class Traits {
    public static final int LIST = 0;
    public static final int OPTIONAL = 1;
    public static final int SET = 2;
    public static final int MAP = 3;
    static final int KIND = 3;

    /** Its order is an accident of hashing. It comes back in that order, but a replay does not compare it. */
    public static final int UNORDERED = 4;

    public static final int SORTED = 8;
    /** It could not hold null, so an enum constant that has been removed is dropped from it. */
    public static final int NO_NULLS = 16;
    /** Its keys are compared by {@code ==}. */
    public static final int IDENTITY = 32;
    /** It was an {@code EnumSet} or an {@code EnumMap}. */
    public static final int ENUM_KEYS = 64;

    static final int ALL = 127;

    private Traits() {}
}
