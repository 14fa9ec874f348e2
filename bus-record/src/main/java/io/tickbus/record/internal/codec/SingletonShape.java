package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Fields;
import java.util.Map;

/** A Kotlin {@code object}. It is stored with no fields, and comes back as the one instance. */
record SingletonShape(Object instance) implements Shape {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public Node write(Object value, Writing writing) {
        if (value != instance && !Classes.isStateless(value.getClass())) {
            throw new Fault("this " + value.getClass().getName() + " is not the class's INSTANCE, which is what would"
                    + " come back; store a stand-in for it with Codecs.Builder.as");
        }
        writing.budget.enter();
        writing.budget.leave();
        return new Fields(Map.of());
    }

    @Override
    public Object read(Node node, Reading reading) {
        if (!(node instanceof Fields)) {
            throw Shape.misfit(node, instance.getClass());
        }
        return instance;
    }

    @Override
    public boolean hasIdentity() {
        return false;
    }
}
