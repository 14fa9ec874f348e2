/**
 * Lets a class stand for a topic, so that a game can write {@code bus.post(new Died(orc))}.
 *
 * <p>The first use of a class declares an ordinary value topic for it, under the class's name or the one that was bound
 * to it. From then on {@link io.tickbus.internal.classes.ClassTopics} finds that topic from the class, with no lock and
 * no allocation. The event travels as that topic's value, so the engine, recordings and bridges know nothing of classes.
 *
 * <p>Inheritance is settled when a game subscribes, and never when it posts: {@link
 * io.tickbus.internal.classes.EventTypes} turns a sealed type into the list of its classes, and the scope subscribes to
 * the topic of each. It also refuses the types that nobody could ever hear or post.
 */
@NullMarked
package io.tickbus.internal.classes;

import org.jspecify.annotations.NullMarked;
