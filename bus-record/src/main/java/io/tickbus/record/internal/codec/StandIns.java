package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the rule for a class among the game's stand-ins. */
final class StandIns {
    private final Map<Class<?>, StandInShape> byType = new HashMap<>();
    private final Names names;

    StandIns(Shapes shapes, List<StandIn<?, ?>> rules) {
        rules.forEach(rule -> byType.put(rule.type(), new StandInShape(rule, shapes.declared(rule.stored()))));
        names = new Names(rules.stream().collect(Collectors.toMap(StandIn::type, rule -> "")));
    }

    /** Returns the rule for objects of this class, if there is one. */
    @Nullable
    StandInShape of(Class<?> actual) {
        List<Class<?>> nearest = nearest(actual);
        if (nearest.size() > 1) {
            throw new Fault("the stand-ins of both " + nearest.get(0).getName() + " and "
                    + nearest.get(1).getName() + " fit a " + actual.getName()
                    + "; give it its own with Codecs.Builder.as");
        }
        return nearest.isEmpty() ? null : byType.get(nearest.get(0));
    }

    /** Returns the rule that needs no name where this type is declared, if there is one. */
    @Nullable
    StandInShape declaredAs(Class<?> declared) {
        List<Class<?>> nearest = nearest(declared);
        return nearest.size() == 1 ? byType.get(nearest.get(0)) : null;
    }

    private List<Class<?>> nearest(Class<?> type) {
        List<Class<?>> fitting = byType.keySet().stream()
                .filter(base -> base.isAssignableFrom(type))
                .toList();
        return fitting.stream()
                .filter(base -> fitting.stream().noneMatch(other -> other != base && base.isAssignableFrom(other)))
                .toList();
    }

    @Nullable
    String nameOf(StandInShape shape) {
        return names.nameOf(shape.rule().type());
    }

    StandInShape find(@Nullable String name, Class<?> declared) {
        StandInShape shape = name == null ? declaredAs(declared) : byType.get(names.classOf(name));
        if (shape == null) {
            throw new Fault("it was written as a stand-in for a "
                    + (name == null ? declared.getName() : Fault.cut(name))
                    + ", and this side has no such rule; give it the same Codecs.Builder.as");
        }
        return shape;
    }
}
