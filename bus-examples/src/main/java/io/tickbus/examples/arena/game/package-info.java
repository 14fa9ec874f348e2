/**
 * The arena's game logic. It prints nothing and draws nothing.
 *
 * <dl>
 *   <dt>Gameplay, on the main thread
 *   <dd>Hears {@code physics.contact}, {@code combat.damage}, {@code timer.*} and {@code player.trigger}. Posts {@code
 *       combat.*}, {@code game.tick}, {@code game.status} and {@code player.health}, and {@code timer.*} by its
 *       timeline.
 *   <dt>Physics, on a worker
 *   <dd>Hears {@code game.tick}, {@code ai.steer}, {@code player.thrust}, spawns and deaths. Posts {@code
 *       physics.moved} and {@code physics.contact}, in batches.
 *   <dt>AI, on a worker that runs after physics
 *   <dd>Hears {@code game.tick}, {@code physics.moved} and deaths. Posts {@code ai.steer}, in batches.
 *   <dt>Audio, on a worker
 *   <dd>Hears {@code game.tick}, shots, wounds and deaths, and mixes tones that are made in code.
 *   <dt>Statistics, on a worker
 *   <dd>Hears everything, and posts {@code statistics.score}.
 * </dl>
 *
 * <p>Outside this package, the UI and the controls turn {@code input.*} into {@code player.*}, {@code game.speed} and
 * {@code game.restart}. The scene and the HUD only listen.
 *
 * <p>A recording's inputs are the keys, the mouse, the frame times and the score. All that physics and AI post is
 * worked out again and compared. A checkpoint is a snapshot, and then what each subsystem lists in its {@code keepIn}
 * method.
 */
@NullMarked
package io.tickbus.examples.arena.game;

import org.jspecify.annotations.NullMarked;
