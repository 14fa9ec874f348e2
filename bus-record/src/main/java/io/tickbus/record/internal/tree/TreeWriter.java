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
import io.tickbus.record.internal.tree.Node.Reference;
import io.tickbus.record.internal.tree.Node.Shared;
import io.tickbus.record.internal.tree.Node.Text;
import io.tickbus.record.internal.tree.Node.Whole;
import java.io.ByteArrayOutputStream;
import java.util.IdentityHashMap;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.dataformat.cbor.CBORGenerator;

/** Turns a tree into the bytes of version 2. */
public final class TreeWriter {
    private final CBORGenerator out;
    private final IdentityHashMap<Shared, Integer> numbers = new IdentityHashMap<>(2);

    private TreeWriter(CBORGenerator out) {
        this.out = out;
    }

    public static byte[] write(Node tree) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (CBORGenerator out =
                (CBORGenerator) Budget.VERSION_TWO.createGenerator(ObjectWriteContext.empty(), bytes)) {
            new TreeWriter(out).put(tree);
        }
        return bytes.toByteArray();
    }

    private void put(Node node) {
        if (node instanceof Shared shared) {
            putShared(shared);
        } else if (node instanceof Fields fields) {
            out.writeStartObject(null, fields.byName().size());
            fields.byName().forEach((name, value) -> {
                out.writeName(name);
                put(value);
            });
            out.writeEndObject();
        } else if (node instanceof Items items) {
            putItems(items);
        } else if (node instanceof Named named) {
            out.writeTag(Tags.NAMED).writeStartArray(null, 2).writeString(named.name());
            put(named.value());
            out.writeEndArray();
        } else if (node instanceof Reference reference) {
            out.writeTag(Tags.REFERENCE).writeStartArray(null, 1);
            put(reference.standIn());
            out.writeEndArray();
        } else {
            putScalar(node);
        }
    }

    private void putShared(Shared shared) {
        if (shared.isRepeated()) {
            Integer number = numbers.putIfAbsent(shared, numbers.size());
            if (number != null) {
                out.writeTag(Tags.SHARED).writeNumber(number);
                return;
            }
            out.writeTag(Tags.SHAREABLE);
        }
        put(shared.bare());
    }

    private void putItems(Items items) {
        int size = items.items().size();
        if (items.traits() != Traits.LIST) {
            boolean sorted = items.is(Traits.SORTED);
            out.writeTag(Tags.COLLECTION).writeStartArray(null, size + (sorted ? 2 : 1));
            out.writeNumber(items.traits());
            if (sorted) {
                put(items.comparator());
            }
        } else if (items.items() instanceof Primitives primitives && primitives.writeTo(out)) {
            return;
        } else {
            out.writeStartArray(null, size);
        }
        items.items().forEach(this::put);
        out.writeEndArray();
    }

    private void putScalar(Node node) {
        if (node instanceof Whole whole) {
            out.writeNumber(whole.value());
        } else if (node instanceof Text text && Utf16.fitsUtf8(text.value())) {
            out.writeString(text.value());
        } else if (node instanceof Text text) {
            out.writeTag(Tags.UTF_16).writeBinary(Utf16.encode(text.value()));
        } else if (node instanceof Float32 number) {
            out.writeNumber(number.value());
        } else if (node instanceof Float64 number) {
            out.writeNumber(number.value());
        } else if (node instanceof Flag flag) {
            out.writeBoolean(flag.value());
        } else if (node instanceof Constant constant) {
            out.writeTag(Tags.CONSTANT).writeString(constant.name());
        } else if (node instanceof Bytes bytes) {
            out.writeBinary(bytes.value());
        } else if (node instanceof Embedded embedded) {
            out.writeTag(Tags.EMBEDDED).writeBinary(embedded.cbor());
        } else {
            out.writeNull();
        }
    }
}
