/**
 * Messages that are delivered out of the ring's turn: those that a paused scope keeps, and the retained values that a new
 * subscription catches up on. The rule is that a paused scope gets the same calls as one that never was, only later.
 *
 * <p>The {@code Keeper} is a turn. When a message reaches a subscriber of a paused scope, it copies the message to the
 * inbox's {@code Journal}, once for all who keep it, and notes a {@code Debt} to the subscriber. When the scope resumes,
 * its debts fall due, and {@code Repayment} delivers them in the bus's order and then in calling order, before the inbox
 * takes anything newer.
 *
 * <p>A handler that runs late may subscribe, or enable a scope, and would have done so in time for the messages that came
 * next. So the journal also holds the messages behind a kept one that nobody wanted then. {@code Latecomers} goes through
 * them just ahead of the repayment, and turns them into debts to such subscribers.
 *
 * <p>For example, a paused world keeps "spawn 7", and the journal also notes "damage to 7", which nobody wants. On the
 * resume the spawn's handler subscribes to entity 7. That subscription is a latecomer, and gets the damage.
 *
 * <p>The journal notes such bystanders only for a window behind each kept message. Outside those windows the keeper rests,
 * and topics that no paused scope wants go the fast way.
 *
 * <p>The inbox's lock guards all of it. The draining thread takes that lock only while something is kept.
 */
@NullMarked
package io.tickbus.internal.kept;

import org.jspecify.annotations.NullMarked;
