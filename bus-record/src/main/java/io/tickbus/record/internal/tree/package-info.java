/**
 * A stored object, without the game's classes. docs/format-values.md gives the bytes.
 *
 * <p>An object is stored as a tree of {@link io.tickbus.record.internal.tree.Node}s. For example,
 * {@code new Chest(List.of(wand))} becomes {@code Fields{items: Items[Named("Wand", Fields{charges: Whole(3)})]}}.
 * {@code TreeWriter} and {@code TreeReader} take a tree to CBOR and back. Replays and the command compare, hash and
 * print trees, so none of that runs the game's code or trusts its {@code equals}.
 *
 * <p>Whoever builds a tree charges each part to a {@code Budget} first. So a tree is small and shallow, even when each
 * shared part is counted as often as it occurs, and the code that walks one needs no limits of its own.
 */
@NullMarked
package io.tickbus.record.internal.tree;

import org.jspecify.annotations.NullMarked;
