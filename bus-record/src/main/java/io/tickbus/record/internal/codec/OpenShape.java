package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Bytes;
import io.tickbus.record.internal.tree.Node.Flag;
import io.tickbus.record.internal.tree.Node.Float32;
import io.tickbus.record.internal.tree.Node.Float64;
import io.tickbus.record.internal.tree.Node.Items;
import io.tickbus.record.internal.tree.Node.Text;
import io.tickbus.record.internal.tree.Node.Whole;
import io.tickbus.record.internal.tree.Traits;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;

/** {@code Object}, an interface or an abstract class. It reads what was stored there with no name of a class. */
record OpenShape(JavaType type, Shapes shapes) implements Shape {
    /** Their nodes tell which they are. */
    static final Set<Class<?>> NEED_NO_NAME =
            Set.of(String.class, Integer.class, Boolean.class, Float.class, Double.class, byte[].class);

    @Override
    public List<Declared> warmUp() {
        Declared declared = shapes.declared(type);
        return declared.subtypes().all().stream()
                .filter(subtype -> !Classes.isJdk(subtype))
                .map(subtype -> shapes.declared(declared.typeOf(subtype)))
                .toList();
    }

    @Override
    public Node write(Object value, Writing writing) {
        throw new Fault("a bare Object has nothing to store but its identity; make its field transient, or wrap it in"
                + " a class with a stand-in from Codecs.Builder.as");
    }

    @Override
    public @Nullable Object read(Node node, Reading reading) {
        if (node instanceof Items items && items.kind() != Traits.OPTIONAL) {
            return shapes.collection(type, items.kind() == Traits.MAP).read(node, reading);
        } else if (node instanceof Whole) {
            return shapes.of(Integer.class).read(node, reading);
        } else if (node instanceof Text text) {
            return text.value();
        } else if (node instanceof Flag flag) {
            return flag.value();
        } else if (node instanceof Float32 number) {
            return number.value();
        } else if (node instanceof Float64 number) {
            return number.value();
        } else if (node instanceof Bytes bytes) {
            return bytes.value();
        }
        throw Shape.misfit(node, type.getRawClass());
    }
}
