/**
 * The game's objects as trees, and back. It knows nothing of topics or rows, and no other module sees it. Start at
 * {@link io.tickbus.record.internal.codec.Values}.
 *
 * <p>An object comes back with the same classes, values and order, or is refused when it is written. Both sides start
 * from a {@code Declared} type, such as {@code List<Item>}, which they take from the game's own classes. Given an
 * object, it chooses a {@code Shape}: a way to take that class apart and put it together. If the object is of another
 * class than declared, such as a {@code Wand}, its name is stored too. The reader looks for that name among the
 * classes that the declared type permits or the game has listed, and never loads a class by it. {@code Writing} and
 * {@code Reading} are the walks over one object, which keep its budget and know the parts that they have met.
 *
 * <p>Jackson's data binding cannot keep that rule: it writes a subclass as the declared class, needs a string for each
 * key, and can only be checked by {@code equals}. It still reads and writes version 1, and the classes for which the
 * game has given it annotations or a module. It also resolves generic types.
 */
@NullMarked
package io.tickbus.record.internal.codec;

import org.jspecify.annotations.NullMarked;
