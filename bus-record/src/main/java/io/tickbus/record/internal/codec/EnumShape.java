package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Constant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An enum, whose constants go by name. */
final class EnumShape implements Shape {
    private final Class<?> type;
    private final Shapes shapes;
    private final Map<String, Object> constants = new HashMap<>();

    EnumShape(Class<?> type, Shapes shapes) {
        this.type = type;
        this.shapes = shapes;
        for (Object constant : type.getEnumConstants()) {
            constants.put(((Enum<?>) constant).name(), constant);
        }
    }

    boolean has(String name) {
        return constants.containsKey(name);
    }

    @Override
    public Node write(Object value, Writing writing) {
        String name = ((Enum<?>) value).name();
        writing.budget.sized(name.length());
        return new Constant(name);
    }

    @Override
    public @Nullable Object read(Node node, Reading reading) {
        if (!(node instanceof Constant stored)) {
            throw Shape.misfit(node, type);
        }
        Object constant = constants.get(stored.name());
        if (constant == null) {
            shapes.onRemoved.accept(type, stored.name());
        }
        return constant;
    }

    @Override
    public boolean hasIdentity() {
        return false;
    }
}
