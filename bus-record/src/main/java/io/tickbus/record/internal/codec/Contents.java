package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Node;
import java.lang.reflect.Field;

/** The state of an object that cannot be stored field by field, such as the places of a hash table. */
interface Contents {
    /** The name that it is stored under, which no field can have. */
    String NAME = "@items";

    Node write(Object value, Writing writing);

    /** Puts the state into a new object whose primitive fields are set, and returns that or one in its place. */
    Object read(Object blank, Node node, Reading reading);

    /** Tells whether a field is part of this state, and so is not stored by itself. */
    default boolean covers(Field field) {
        return false;
    }
}
