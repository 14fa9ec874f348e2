/**
 * Recording, replay and saved games. A {@link io.tickbus.record.Recorder} writes what an inbox takes, a
 * {@link io.tickbus.record.Replay} makes the game live through it again, a {@link io.tickbus.record.Recording} plays it
 * to any bus, and a {@link io.tickbus.record.Snapshot} saves retained values and timers.
 *
 * <p>Topics, fields and enum constants are stored by name. Objects are stored by their fields and read against
 * their declared type. {@link io.tickbus.record.Codecs} has the rules.
 */
@NullMarked
package io.tickbus.record;

import org.jspecify.annotations.NullMarked;
