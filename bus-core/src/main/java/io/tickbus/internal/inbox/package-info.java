/**
 * Inboxes and workers: who may run the handlers, and when a drain stops.
 *
 * <p>One thread at a time holds an inbox's {@code DrainLock}. A {@code Drain} takes it, has the {@code DrainLoop} deliver
 * messages, runs the afterDrain actions, and throws what no {@code onError} took. The loop first pays what the inbox has
 * in arrears, and then hands stretches of its source to the batch handler. It knows no feature: {@code InboxCore} puts
 * those together, as a source and a list of turns.
 *
 * <p>For example, {@code drain(100)} on a backlog of 250 takes one stretch of 100 and returns. A worker is a thread that
 * makes such drains for as long as there is work, and naps when there is none.
 */
@NullMarked
package io.tickbus.internal.inbox;

import org.jspecify.annotations.NullMarked;
