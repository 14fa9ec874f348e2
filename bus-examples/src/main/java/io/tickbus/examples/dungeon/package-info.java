/**
 * A dungeon crawl that posts its own event classes, as a game does that has just moved from Guava or greenrobot. It
 * declares no topic. Start at {@link io.tickbus.examples.dungeon.Dungeon}.
 */
@NullMarked
package io.tickbus.examples.dungeon;

import org.jspecify.annotations.NullMarked;
