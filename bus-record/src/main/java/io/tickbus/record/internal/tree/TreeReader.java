package io.tickbus.record.internal.tree;

import io.tickbus.record.internal.tree.Node.Bytes;
import io.tickbus.record.internal.tree.Node.Constant;
import io.tickbus.record.internal.tree.Node.Embedded;
import io.tickbus.record.internal.tree.Node.Fields;
import io.tickbus.record.internal.tree.Node.Flag;
import io.tickbus.record.internal.tree.Node.Float32;
import io.tickbus.record.internal.tree.Node.Float64;
import io.tickbus.record.internal.tree.Node.Items;
import io.tickbus.record.internal.tree.Node.Named;
import io.tickbus.record.internal.tree.Node.Nil;
import io.tickbus.record.internal.tree.Node.Reference;
import io.tickbus.record.internal.tree.Node.Shared;
import io.tickbus.record.internal.tree.Node.Text;
import io.tickbus.record.internal.tree.Node.Whole;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser.NumberType;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.dataformat.cbor.CBORParser;

/** Turns the bytes of version 2 into a tree, and trusts none of them. Each method starts at the current token. */
public final class TreeReader {
    private static final int NO_TAG = -1;
    private static final int MAX_NAME = 768;

    private final CBORParser in;
    private final Budget budget;
    /** By number. One is null until its end has been read, so no tree can hold itself. */
    private final List<@Nullable Shared> shared = new ArrayList<>();

    private TreeReader(CBORParser in, Budget budget) {
        this.in = in;
        this.budget = budget;
    }

    public static Node read(byte[] bytes, int offset, int length, int maxBytes) {
        try (CBORParser in =
                (CBORParser) Budget.VERSION_TWO.createParser(ObjectReadContext.empty(), bytes, offset, length)) {
            TreeReader reader = new TreeReader(in, new Budget(maxBytes));
            reader.next();
            Node tree = reader.part();
            check(in.nextToken() == null, "more follows the end of the object");
            return tree;
        }
    }

    /** Reads a part that may be named, and may be shared. */
    private Node part() {
        if (!hasOnly(Tags.NAMED) || in.currentToken() != JsonToken.START_ARRAY) {
            return unnamed();
        }
        check(next() == JsonToken.VALUE_STRING && in.getCurrentTags().isEmpty(), "a class's name is not text");
        String name = name(in.getString());
        next();
        Node value = unnamed();
        check(next() == JsonToken.END_ARRAY, "a name is followed by more than one object");
        return new Named(name, value);
    }

    private Node unnamed() {
        CBORParser.TagList tags = in.getCurrentTags();
        if (tags.isEmpty()) {
            return tagged(NO_TAG);
        } else if (hasOnly(Tags.SHARED)) {
            long number = whole();
            Shared known = number >= 0 && number < shared.size() ? shared.get((int) number) : null;
            if (known == null) {
                throw malformed("it refers to shared part " + number + ", which has not been read");
            }
            return known.repeat(budget);
        } else if (tags.getFirstTag() != Tags.SHAREABLE) {
            check(tags.size() == 1, "a part has several tags");
            return tagged(tags.getFirstTag());
        }
        int tag = tags.size() == 1 ? NO_TAG : secondTag(tags);
        int number = shared.size();
        shared.add(null);
        Budget.Weight mark = budget.mark();
        Shared node = new Shared(tagged(tag), budget.since(mark));
        shared.set(number, node);
        return node;
    }

    /** Jackson shows only the first of the tags, but tells whether one is among them. */
    private static int secondTag(CBORParser.TagList tags) {
        for (int tag : new int[] {Tags.COLLECTION, Tags.REFERENCE, Tags.EMBEDDED, Tags.UTF_16}) {
            if (tags.size() == 2 && tags.contains(tag)) {
                return tag;
            }
        }
        throw malformed("a shared part has tags that do not go with it");
    }

    private Node tagged(int tag) {
        JsonToken token = in.currentToken();
        if (tag == NO_TAG) {
            return token == JsonToken.START_OBJECT ? fields() : token == JsonToken.START_ARRAY ? list() : scalar();
        } else if (tag == Tags.COLLECTION && token == JsonToken.START_ARRAY) {
            return collection();
        } else if (tag == Tags.REFERENCE && token == JsonToken.START_ARRAY) {
            List<Node> standIn = list().items();
            check(standIn.size() == 1, "a reference does not hold one stand-in");
            return new Reference(standIn.get(0));
        } else if (tag == Tags.CONSTANT && token == JsonToken.VALUE_STRING) {
            return new Constant(name(in.getString()));
        } else if (tag == Tags.EMBEDDED) {
            byte[] cbor = binary();
            budget.embedded(cbor);
            return new Embedded(cbor, null);
        } else if (tag == Tags.UTF_16) {
            byte[] units = binary();
            check(units.length % 2 == 0, "a string of UTF-16 has an odd number of bytes");
            return text(Utf16.decode(units, 0, units.length));
        }
        throw malformed("tag " + tag + " has no meaning here");
    }

    private Node fields() {
        budget.enter();
        Map<String, Node> byName = new LinkedHashMap<>(4);
        while (next() != JsonToken.END_OBJECT) {
            check(in.getCurrentTags().isEmpty(), "the name of a field has a tag");
            String name = name(in.currentName());
            next();
            check(byName.put(name, part()) == null, "a field occurs twice");
        }
        budget.leave();
        return new Fields(byName.isEmpty() ? Map.of() : byName);
    }

    private Items list() {
        budget.enter();
        return Items.list(rest());
    }

    private Node collection() {
        budget.enter();
        next();
        long traits = whole();
        check(traits > 0 && traits <= Traits.ALL && in.getCurrentTags().isEmpty(), "a collection has unknown traits");
        Node comparator = Nil.NIL;
        if ((traits & Traits.SORTED) != 0) {
            next();
            comparator = part();
        }
        Items items = new Items((int) traits, comparator, rest());
        int size = items.items().size();
        check(items.kind() != Traits.MAP || size % 2 == 0, "a map has a key with no value");
        check(items.kind() != Traits.OPTIONAL || size <= 1, "an optional has several values");
        return items;
    }

    /** Reads to the end of the array, and leaves its level. */
    private List<Node> rest() {
        List<Node> items = new ArrayList<>();
        while (next() != JsonToken.END_ARRAY) {
            items.add(part());
        }
        budget.leave();
        return List.copyOf(items);
    }

    private Node scalar() {
        JsonToken token = in.currentToken();
        if (token == JsonToken.VALUE_STRING) {
            return text(in.getString());
        } else if (token == JsonToken.VALUE_EMBEDDED_OBJECT) {
            byte[] bytes = binary();
            budget.sized(bytes.length);
            return new Bytes(bytes);
        }
        budget.scalars(1);
        return switch (token) {
            case VALUE_NULL -> Nil.NIL;
            case VALUE_TRUE, VALUE_FALSE -> new Flag(token == JsonToken.VALUE_TRUE);
            case VALUE_NUMBER_FLOAT -> real();
            default -> new Whole(whole());
        };
    }

    private Node real() {
        check(in.getNumberType() != NumberType.BIG_DECIMAL, "a number is a decimal fraction");
        return in.getNumberType() == NumberType.FLOAT
                ? new Float32(in.getFloatValue())
                : new Float64(in.getDoubleValue());
    }

    private Node text(String text) {
        budget.sized(text.length());
        return new Text(text);
    }

    private String name(String name) {
        check(name.length() <= MAX_NAME, "a name is past the limit of " + MAX_NAME + " characters");
        budget.sized(name.length());
        return name;
    }

    private long whole() {
        check(
                in.currentToken() == JsonToken.VALUE_NUMBER_INT && in.getNumberType() != NumberType.BIG_INTEGER,
                "a value is missing, or is not an integer of 64 bits");
        return in.getLongValue();
    }

    private byte[] binary() {
        if (in.currentToken() == JsonToken.VALUE_EMBEDDED_OBJECT && in.getEmbeddedObject() instanceof byte[] bytes) {
            return bytes;
        }
        throw malformed("a part is not the string of bytes that is due");
    }

    private boolean hasOnly(int tag) {
        return in.getCurrentTags().size() == 1 && in.getCurrentTags().getFirstTag() == tag;
    }

    private JsonToken next() {
        JsonToken token = in.nextToken();
        if (token == null) {
            throw malformed("the object is cut short");
        }
        return token;
    }

    private static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw malformed(otherwise);
        }
    }

    private static Fault malformed(String reason) {
        return new Fault("the bytes are malformed: " + reason);
    }
}
