/**
 * The {@code tickbus.jar} command, which reads recordings and snapshots with no class of the game's.
 *
 * <p>A {@code Source} shows a file of either kind as a series of items. {@code Info} counts them, {@code Dump} prints
 * those that its {@code Selection} and ranges want, and {@code Diff} walks through two files side by side. Whatever
 * comes from a file is escaped on its way out, by {@code Json} or {@code Printable}.
 *
 * <p>{@code diff} compares trimmed files from the later start, and in files of version 1 the order of a hash set
 * counts. A range of {@code dump --time} runs to the end of its last second, and {@code info} gives the clock time of
 * the start.
 */
@NullMarked
package io.tickbus.record.internal.command;

import org.jspecify.annotations.NullMarked;
