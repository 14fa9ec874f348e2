package io.tickbus.record.internal.tree;

import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.dataformat.cbor.CBORFactory;

/**
 * The limits of one object. A writer and a reader charge the same for each part, so what was written can be read. A
 * part that occurs twice is charged twice, or a few bytes could stand for a tree that takes years to hash.
 */
public final class Budget {
    public static final int MAX_DEPTH = 64;
    /** One byte can stand for a whole empty map, so the size alone does not bound the memory. */
    public static final int MAX_TOKENS = 1 << 19;
    /** An object has all its fields however few are stored, and a hash table has its empty places. */
    public static final int MAX_SLOTS = 1 << 21;

    /** Its parsers and generators keep to the limits of version 1. */
    public static final CBORFactory VERSION_ONE = newFactory(MAX_DEPTH, MAX_TOKENS);
    /** A level may be named, and a collection has a head, so CBOR's own counts are higher than the budget's. */
    static final CBORFactory VERSION_TWO = newFactory(2 * MAX_DEPTH + 2, 4 * MAX_TOKENS);

    private final long maxBytes;
    private long tokens;
    private long bytes;
    private long slots;
    private int depth;
    private int deepest;

    /** What a part costs, with all that it holds. */
    public record Weight(long tokens, long bytes, int height) {}

    public Budget(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    public static CBORFactory newFactory(int maxDepth, int maxTokens) {
        return CBORFactory.builder()
                .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(maxDepth)
                        .maxTokenCount(maxTokens)
                        .build())
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(maxDepth)
                        .build())
                .build();
    }

    /** Charges for scalars that have no length. */
    public void scalars(long count) {
        spend(count, 0);
    }

    /** Charges for a name, a string of so many characters, or so many bytes. */
    public void sized(int length) {
        spend(1, length);
    }

    /** Charges for what Jackson wrote, token by token. */
    public void embedded(byte[] cbor) {
        sized(cbor.length);
        try (JsonParser parser = VERSION_ONE.createParser(ObjectReadContext.empty(), cbor)) {
            while (parser.nextToken() != null) {
                scalars(1);
            }
        }
    }

    /** Charges for the start and the end of a part that holds others. */
    public void enter() {
        scalars(2);
        reach(++depth);
    }

    public void leave() {
        depth--;
    }

    public void slots(long count) {
        slots += count;
        if (slots > MAX_SLOTS) {
            throw tooLarge(MAX_SLOTS + " fields and places in hash tables");
        }
    }

    /** Starts to weigh a part. Pass the result to {@link #since} when it is done. */
    public Weight mark() {
        Weight mark = new Weight(tokens, bytes, deepest);
        deepest = depth;
        return mark;
    }

    public Weight since(Weight mark) {
        Weight weight = new Weight(tokens - mark.tokens, bytes - mark.bytes, deepest - depth);
        deepest = Math.max(deepest, mark.height);
        return weight;
    }

    void spend(Weight weight) {
        spend(weight.tokens, weight.bytes);
        reach(depth + weight.height);
    }

    private void spend(long moreTokens, long moreBytes) {
        tokens += moreTokens;
        bytes += moreBytes;
        if (tokens > MAX_TOKENS) {
            throw tooLarge(MAX_TOKENS + " tokens");
        } else if (bytes > maxBytes) {
            throw tooLarge(maxBytes + " bytes");
        }
    }

    private void reach(int level) {
        if (level > MAX_DEPTH) {
            throw new Fault("the object nests past the limit of " + MAX_DEPTH + " levels; keep a long chain in a list");
        }
        deepest = Math.max(deepest, level);
    }

    private static Fault tooLarge(String limit) {
        return new Fault("the object is past the limit of " + limit + "; post it in parts");
    }
}
