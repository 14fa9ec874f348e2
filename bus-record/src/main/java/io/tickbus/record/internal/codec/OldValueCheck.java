package io.tickbus.record.internal.codec;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Node.Float64;
import io.tickbus.record.internal.tree.Node.Nil;
import io.tickbus.record.internal.tree.Node.Whole;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.ClassUtil;

/**
 * Walks an object of version 1 beside the classes that it is about to be read as. It refuses what Jackson would misread
 * in silence, and takes out enum constants that have been removed, where Jackson would fail on them.
 */
final class OldValueCheck {
    private final Shapes shapes;
    private final ObjectMapper mapper;
    private final boolean prunesLists;
    private boolean metRemoved;

    OldValueCheck(Shapes shapes, ObjectMapper mapper, boolean prunesLists) {
        this.shapes = shapes;
        this.mapper = mapper;
        this.prunesLists = prunesLists;
    }

    /** Returns the bytes to read in place of these, or null if they hold no constant that has been removed. */
    byte @Nullable [] prune(byte[] bytes, int offset, int length, JavaType type) {
        JsonNode tree = mapper.readTree(bytes, offset, length);
        visit(tree, shapes.declared(type));
        return metRemoved ? mapper.writeValueAsBytes(tree) : null;
    }

    /** Returns false if the node is a constant that has been removed. */
    private boolean visit(JsonNode node, Declared declared) {
        Shape shape = shapeOf(node, declared);
        if (shape instanceof ScalarShape scalar) {
            checkNumber(node, scalar, declared);
        } else if (shape instanceof EnumShape constants && node.isString()) {
            return isKnown(node.stringValue(), constants, declared);
        } else if (shape instanceof WrapperShape wrapper && declared.raw == Optional.class) {
            visit(node, wrapper.first);
        } else if (shape instanceof ArrayShape array && node instanceof ArrayNode items) {
            visitItems(items, array.items(), false);
        } else if (shape instanceof CollectionShape collection && node instanceof ArrayNode items) {
            visitItems(items, collection.keys(), prunesLists || !declared.raw.isAssignableFrom(ArrayList.class));
        } else if (shape instanceof CollectionShape map && map.values() != null && node instanceof ObjectNode entries) {
            visitEntries(
                    entries, map.keys(), map.values(), prunesLists || !declared.raw.isAssignableFrom(HashMap.class));
        } else if (shape instanceof RecordShape record && node instanceof ObjectNode fields) {
            visitFields(fields, record.members, record.raw, declared);
        } else if (shape instanceof ClassShape object
                && node instanceof ObjectNode fields
                && !declared.type.isMapLikeType()) {
            visitFields(fields, object.allMembers, object.raw, declared);
        }
        return true;
    }

    /** Returns null where only Jackson knows what the node is. */
    private @Nullable Shape shapeOf(JsonNode node, Declared declared) {
        JsonTypeInfo typing = typing(declared);
        try {
            if (typing == null) {
                return declared.own();
            }
            JsonNode name = typing.include() == JsonTypeInfo.As.PROPERTY ? node.get(typeProperty(typing)) : null;
            Class<?> named =
                    name != null && name.isString() ? declared.subtypes().classOf(name.stringValue()) : null;
            return named == null ? null : shapes.of(declared.typeOf(named));
        } catch (Fault notForVersionTwo) {
            return null;
        }
    }

    private static @Nullable JsonTypeInfo typing(Declared declared) {
        return Classes.isJdk(declared.raw)
                ? null
                : Stream.concat(
                                Stream.of(declared.raw),
                                ClassUtil.findRawSuperTypes(declared.raw, null, false).stream())
                        .map(type -> type.getAnnotation(JsonTypeInfo.class))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
    }

    private static String typeProperty(JsonTypeInfo typing) {
        return typing.property().isEmpty() ? String.valueOf(typing.use().getDefaultPropertyName()) : typing.property();
    }

    private static void checkNumber(JsonNode node, ScalarShape scalar, Declared declared) {
        if (node.isNull() && declared.type.isPrimitive()) {
            scalar.valueOf(Nil.NIL);
        } else if (node.isInt() || node.isLong()) {
            scalar.valueOf(new Whole(node.longValue()));
        } else if (node.isDouble()) {
            scalar.valueOf(new Float64(node.doubleValue()));
        }
    }

    private boolean isKnown(String name, EnumShape constants, Declared declared) {
        // Jackson's annotations may give a constant another name.
        if (constants.has(name) || mapper.treeToValue(mapper.stringNode(name), declared.raw) != null) {
            return true;
        }
        shapes.onRemoved.accept(declared.raw, name);
        metRemoved = true;
        return false;
    }

    private void visitItems(ArrayNode items, Declared declared, boolean prunes) {
        List<JsonNode> kept = new ArrayList<>();
        for (int index = 0; index < items.size(); index++) {
            try {
                if (visit(items.get(index), declared) || !prunes) {
                    kept.add(items.get(index));
                }
            } catch (Fault fault) {
                throw fault.inItem(index);
            }
        }
        items.removeAll().addAll(kept);
    }

    private void visitEntries(ObjectNode entries, Declared keys, Declared values, boolean prunes) {
        for (String key : List.copyOf(entries.propertyNames())) {
            try {
                boolean number = Number.class.isAssignableFrom(keys.raw) && key.matches("-?\\d{1,18}");
                boolean known = visit(
                        number ? mapper.getNodeFactory().numberNode(Long.parseLong(key)) : mapper.stringNode(key),
                        keys);
                if (!known || (!visit(entries.get(key), values) && prunes)) {
                    entries.remove(key);
                }
            } catch (Fault fault) {
                throw fault.inItem('"' + key + '"');
            }
        }
    }

    private void visitFields(ObjectNode fields, List<Member> members, Class<?> type, Declared declared) {
        Set<String> names = new LinkedHashSet<>(fields.propertyNames());
        JsonTypeInfo typing = typing(declared);
        if (typing != null) {
            names.remove(typeProperty(typing));
        }
        if (mapper.deserializationConfig().getPropertyNamingStrategy() == null) {
            Member.checkRelated(members, names, type);
        }
        for (Member member : members) {
            JsonNode stored = member.find(fields::get);
            try {
                if (stored != null) {
                    visit(stored, member.declared());
                }
            } catch (Fault fault) {
                throw fault.inField(member.name());
            }
        }
    }
}
