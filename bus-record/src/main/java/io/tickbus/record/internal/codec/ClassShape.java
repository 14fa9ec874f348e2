package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Fields;
import java.io.Externalizable;
import java.io.ObjectOutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;

/**
 * An object of an ordinary class, stored by its fields. Its constructor without arguments makes it, so that transient
 * and new fields get their first values; with no such constructor, none runs. Writing runs none of the class's code.
 */
final class ClassShape implements Shape {
    final Class<?> raw;
    /** Version 1 stored those that the contents cover too. */
    final List<Member> allMembers;

    private final List<Member> members;
    final @Nullable Gdx gdx;
    private final @Nullable Contents contents;
    private final Constructor<?> constructor;

    ClassShape(JavaType type, Shapes shapes) {
        raw = type.getRawClass();
        allMembers = Member.of(type, shapes);
        allMembers.forEach(member -> Classes.open(member.field()));
        Constructor<?> empty = Classes.emptyConstructor(raw);
        constructor = empty == null ? Classes.blankConstructor(raw) : Classes.open(empty);
        gdx = Gdx.of(raw, allMembers);
        Contents hidden = gdx != null ? gdx : contentsOf(type, shapes, empty);
        contents = hidden;
        members = allMembers.stream()
                .filter(member -> hidden == null || !hidden.covers(member.field()))
                .toList();
        if (members.stream().anyMatch(member -> member.field().getName().startsWith("this$"))) {
            throw new Fault(
                    raw.getName() + " is an inner class, which would take its outer object along; make it static");
        }
    }

    private @Nullable Contents contentsOf(JavaType type, Shapes shapes, @Nullable Constructor<?> empty) {
        Class<?> closed = closedSuperclass(raw);
        if (closed == Random.class) {
            return new RandomState();
        } else if (closed == null && !serialisesItself(raw)) {
            return null;
        } else if (empty != null && (Collection.class.isAssignableFrom(raw) || Map.class.isAssignableFrom(raw))) {
            return new OwnCollection(
                    shapes.collection(type, Map.class.isAssignableFrom(raw)), empty, allMembers, closed != null);
        }
        throw new Fault(raw.getName() + " keeps state in "
                + (closed == null
                        ? "transient fields, which only its writeObject knows"
                        : closed.getName() + ", which is closed")
                + "; store a stand-in for it with Codecs.Builder.as");
    }

    /** Returns the nearest class of the JDK in its lineage that has state. An abstract collection has only caches. */
    static @Nullable Class<?> closedSuperclass(Class<?> type) {
        return Classes.lineage(type).stream()
                .filter(owner ->
                        Classes.isJdk(owner) && !Classes.instanceFields(owner).isEmpty())
                .filter(owner -> !owner.getName().startsWith("java.util.Abstract"))
                .findFirst()
                .orElse(null);
    }

    private static boolean serialisesItself(Class<?> type) {
        List<Class<?>> lineage = Classes.lineage(type).stream()
                .filter(owner -> !Classes.isJdk(owner))
                .toList();
        boolean writes = Externalizable.class.isAssignableFrom(type)
                || lineage.stream()
                        .flatMap(owner -> Arrays.stream(owner.getDeclaredMethods()))
                        .anyMatch(method -> method.getName().equals("writeObject")
                                && List.of(method.getParameterTypes()).equals(List.of(ObjectOutputStream.class)));
        return writes
                && lineage.stream()
                        .flatMap(owner -> Classes.instanceFields(owner).stream())
                        .anyMatch(field -> Modifier.isTransient(field.getModifiers()));
    }

    @Override
    public List<Declared> warmUp() {
        return allMembers.stream().map(Member::declared).toList();
    }

    @Override
    public Node write(Object value, Writing writing) {
        writing.budget.enter();
        writing.budget.slots(allMembers.size());
        Map<String, Node> fields = new LinkedHashMap<>();
        for (Member member : members) {
            Object held = Classes.get(member.field(), value);
            fields.put(member.name(), writing.field(member.name(), held, member.declared()));
        }
        if (contents != null) {
            writing.budget.sized(Contents.NAME.length());
            fields.put(Contents.NAME, contents.write(value, writing));
        }
        writing.budget.leave();
        return new Fields(fields);
    }

    @Override
    public Object read(Node node, Reading reading) {
        if (!(node instanceof Fields fields)
                || (contents != null) != fields.byName().containsKey(Contents.NAME)) {
            throw Shape.misfit(node, raw);
        }
        Node hidden = fields.byName().get(Contents.NAME);
        reading.budget.slots(allMembers.size());
        Object value = Classes.call(() -> constructor.newInstance());
        if (contents == null || hidden == null) {
            Member.checkRelated(members, fields.byName().keySet(), raw);
            setFields(value, fields, reading, false);
            OwnCollection.rehash(value);
            return value;
        }
        // The parts are read in any order, since one that is shared is built wherever it is first needed.
        setFields(value, fields, reading, true);
        value = contents.read(value, hidden, reading);
        setFields(value, fields, reading, false);
        if (gdx != null) {
            gdx.repair(value);
        }
        return value;
    }

    private void setFields(Object value, Fields fields, Reading reading, boolean onlyPrimitives) {
        for (Member member : members) {
            Node stored = member.find(fields.byName()::get);
            if (stored != null && (!onlyPrimitives || member.field().getType().isPrimitive())) {
                Classes.set(member.field(), value, reading.field(member.name(), stored, member.declared()));
            }
        }
    }
}
