/**
 * Who in an inbox gets a message. Nothing here calls a handler.
 *
 * <p>Each subscriber is on one {@code Roster}: that of a topic, of an entity, of those who take everything, and so on.
 * A roster is sorted in calling order and never changes. Whoever subscribes or closes builds a new one under the inbox's
 * lock, stores it in the place of the old, and steps the version of the {@code Routes}. The draining thread reads with
 * no lock, and compares the version before each call.
 *
 * <p>For example, damage to entity 7 is for the roster of the topic, that of (damage, 7), that of entity 7 whatever the
 * topic, and that of everything. Usually all but one of them are empty.
 */
@NullMarked
package io.tickbus.internal.route;

import org.jspecify.annotations.NullMarked;
