package io.tickbus.record.internal.tree;

import io.tickbus.record.internal.tree.Node.Bytes;
import io.tickbus.record.internal.tree.Node.Embedded;
import io.tickbus.record.internal.tree.Node.Fields;
import io.tickbus.record.internal.tree.Node.Items;
import io.tickbus.record.internal.tree.Node.Named;
import io.tickbus.record.internal.tree.Node.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;

/**
 * Tells whether two trees have the same classes, values and order, in time that is linear in their size. A field that
 * only one of them has is not compared, and neither is an order that is an accident of hashing.
 */
public final class Likeness {
    private Likeness() {}

    public static boolean same(Node first, Node second) {
        Node one = first.bare();
        Node other = second.bare();
        if (one.getClass() != other.getClass()) {
            return false;
        } else if (one instanceof Fields fields) {
            return sameFields(fields.byName(), ((Fields) other).byName());
        } else if (one instanceof Items items) {
            return sameItems(items, (Items) other);
        } else if (one instanceof Named named) {
            return named.name().equals(((Named) other).name()) && same(named.value(), ((Named) other).value());
        } else if (one instanceof Reference reference) {
            return same(reference.standIn(), ((Reference) other).standIn());
        } else if (one instanceof Bytes bytes) {
            return Arrays.equals(bytes.value(), ((Bytes) other).value());
        } else if (one instanceof Embedded embedded) {
            byte[] cbor = ((Embedded) other).cbor();
            return Arrays.equals(embedded.cbor(), cbor)
                    || (embedded.isReadFrom() != null && embedded.isReadFrom().test(cbor));
        }
        return one.equals(other);
    }

    private static boolean sameFields(Map<String, Node> one, Map<String, Node> other) {
        boolean related = one.isEmpty() || other.isEmpty();
        for (Map.Entry<String, Node> field : one.entrySet()) {
            Node twin = other.get(field.getKey());
            if (twin != null && !same(field.getValue(), twin)) {
                return false;
            }
            related |= twin != null;
        }
        return related;
    }

    private static boolean sameItems(Items one, Items other) {
        int size = one.items().size();
        if (one.kind() != other.kind() || size != other.items().size()) {
            return false;
        } else if (one.is(Traits.UNORDERED) || other.is(Traits.UNORDERED)) {
            return sameInAnyOrder(one.items(), other.items(), one.kind() == Traits.MAP ? 2 : 1);
        }
        return sameInOrder(one.items(), other.items());
    }

    private static boolean sameInOrder(List<Node> one, List<Node> other) {
        for (int index = 0; index < one.size(); index++) {
            if (!same(one.get(index), other.get(index))) {
                return false;
            }
        }
        return true;
    }

    /** Pairs entries by their hashes. Those whose class has other fields now have none to match, and go by order. */
    @SuppressWarnings("JdkObsolete") // most of these lists hold one index, which is soon removed
    private static boolean sameInAnyOrder(List<Node> one, List<Node> other, int width) {
        Map<Long, List<Integer>> byHash = new HashMap<>();
        for (int index = 0; index < other.size(); index += width) {
            byHash.computeIfAbsent(Hashes.ofEntry(other, index, width), hash -> new LinkedList<>())
                    .add(index);
        }
        List<Node> unpaired = new ArrayList<>();
        for (int index = 0; index < one.size(); index += width) {
            List<Node> entry = one.subList(index, index + width);
            List<Integer> candidates = byHash.getOrDefault(Hashes.ofEntry(one, index, width), List.of());
            if (candidates.isEmpty()) {
                unpaired.addAll(entry);
            } else if (!removeTwin(entry, candidates, other)) {
                return false;
            }
        }
        List<Node> left = new ArrayList<>();
        byHash.values().stream()
                .flatMap(List::stream)
                .sorted()
                .forEach(index -> left.addAll(other.subList(index, index + width)));
        return sameInOrder(unpaired, left);
    }

    private static boolean removeTwin(List<Node> entry, List<Integer> candidates, List<Node> items) {
        for (Iterator<Integer> each = candidates.iterator(); each.hasNext(); ) {
            int index = each.next();
            if (sameInOrder(entry, items.subList(index, index + entry.size()))) {
                each.remove();
                return true;
            }
        }
        return false;
    }
}
