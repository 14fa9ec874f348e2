package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Likeness;
import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Fields;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;

/** A record. It is made by its canonical constructor, so the game's own checks see what is read. */
final class RecordShape implements Shape {
    final Class<?> raw;
    final List<Member> members;
    /** By member: its place among the constructor's arguments, and its accessor if its field is out of reach. */
    private final int[] places;

    private final @Nullable Method[] accessors;
    private final @Nullable Object[] zeros;
    private final Constructor<?> constructor;

    RecordShape(JavaType type, Shapes shapes) {
        raw = type.getRawClass();
        members = Member.of(type, shapes);
        RecordComponent[] components = raw.getRecordComponents();
        List<String> names =
                Arrays.stream(components).map(RecordComponent::getName).toList();
        Class<?>[] types =
                Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        constructor = Classes.open(Classes.call(() -> raw.getDeclaredConstructor(types)));
        zeros = Arrays.stream(types).map(RecordShape::zeroOf).toArray();
        places = members.stream()
                .mapToInt(member -> names.indexOf(member.field().getName()))
                .toArray();
        accessors = new Method[members.size()];
        for (int index = 0; index < accessors.length; index++) {
            if (!Classes.tryOpen(members.get(index).field())) {
                accessors[index] = Classes.open(components[places[index]].getAccessor());
            }
        }
    }

    private static @Nullable Object zeroOf(Class<?> type) {
        return type == Optional.class ? Optional.empty() : Array.get(Array.newInstance(type, 1), 0);
    }

    @Override
    public List<Declared> warmUp() {
        return members.stream().map(Member::declared).toList();
    }

    @Override
    public Node write(Object value, Writing writing) {
        writing.budget.enter();
        writing.budget.slots(zeros.length);
        Map<String, Node> fields = new LinkedHashMap<>();
        @Nullable Object[] arguments = zeros.clone();
        for (int index = 0; index < places.length; index++) {
            Member member = members.get(index);
            arguments[places[index]] = get(value, index);
            fields.put(member.name(), writing.field(member.name(), arguments[places[index]], member.declared()));
        }
        writing.budget.leave();
        if (writing.proves) {
            proveConstructor(arguments, fields, writing);
        }
        return new Fields(fields);
    }

    /** A constructor may copy or tidy its arguments, but a second pass through it must change nothing. */
    @SuppressWarnings("ReferenceEquality")
    private void proveConstructor(@Nullable Object[] arguments, Map<String, Node> fields, Writing writing) {
        Object again = Classes.call(() -> constructor.newInstance(arguments));
        for (int index = 0; index < places.length; index++) {
            Member member = members.get(index);
            Object given = arguments[places[index]];
            Object kept = get(again, index);
            boolean same = member.field().getType().isPrimitive()
                    ? Objects.equals(kept, given)
                    : kept == given
                            || Likeness.same(
                                    writing.aside().field(member.name(), kept, member.declared()),
                                    Objects.requireNonNull(fields.get(member.name())));
            if (!same) {
                throw new Fault("the constructor of " + raw.getName() + " would change this component when it is read;"
                                + " move that work to a factory method")
                        .inField(member.name());
            }
        }
    }

    private @Nullable Object get(Object record, int index) {
        Method accessor = accessors[index];
        return accessor == null
                ? Classes.get(members.get(index).field(), record)
                : Classes.<@Nullable Object>call(() -> accessor.invoke(record));
    }

    @Override
    public Object read(Node node, Reading reading) {
        if (!(node instanceof Fields fields)) {
            throw Shape.misfit(node, raw);
        }
        Member.checkRelated(members, fields.byName().keySet(), raw);
        reading.budget.slots(zeros.length);
        @Nullable Object[] arguments = zeros.clone();
        for (int index = 0; index < places.length; index++) {
            Member member = members.get(index);
            Node stored = member.find(fields.byName()::get);
            if (stored != null) {
                arguments[places[index]] = reading.field(member.name(), stored, member.declared());
            }
        }
        return Classes.call(() -> constructor.newInstance(arguments));
    }
}
