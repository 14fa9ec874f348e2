/**
 * Recording, replay and saved games. A {@link io.tickbus.record.Recorder} writes what an inbox takes, a
 * {@link io.tickbus.record.Replay} makes the game live through it again, a {@link io.tickbus.record.Recording} plays it
 * to any bus, and a {@link io.tickbus.record.Snapshot} saves retained values and timers.
 *
 * <p>Topics, fields and enum constants are stored by name. Objects go through Jackson, by their fields and against the
 * declared type, with every Jackson module that {@link java.util.ServiceLoader} finds.
 */
@NullMarked
package io.tickbus.record;

import org.jspecify.annotations.NullMarked;
