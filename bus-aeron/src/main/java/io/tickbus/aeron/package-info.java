/**
 * Mirrors chosen topics between buses in other processes and on other machines, over Aeron. Start at
 * {@link io.tickbus.aeron.Bridge}.
 *
 * <h2>Order and flow</h2>
 *
 * <p>There is no order between peers, and only the topics that the other side receives travel. At a connector, a
 * message's {@linkplain io.tickbus.Message#origin origin} is always the listener, whoever posted it first. A message is
 * written once for each peer, and objects arrive as copies.
 *
 * <p>An idle bridge naps for up to a millisecond. Over UDP, and on a driver of its own, it stops napping once nothing has
 * been posted or received for 250 ms. It then sleeps until a packet or a post comes, or 50 ms have passed. As with a
 * sleeping worker, that post pays for unparking a thread. A bridge goes on napping while it misses a packet, or
 * while a peer's messages wait for room on its bus.
 *
 * <p>Peers fill a bus only to its {@code capacity}, or to half of that if the ring cannot grow. Past that the sender
 * queues, and nothing is lost. It also queues while 32 MiB of its large messages have yet to be
 * taken by the inboxes. Only a flood, with every peer 16 MiB behind and still reading, makes the sender's {@code
 * tryPost} refuse, which slows it to their pace.
 *
 * <p>A peer is dropped once 64 MiB are queued for it, or less under a heap of 256 MiB. A message that is over 4 MiB or
 * cannot be stored is reported once to {@code onError}. The peers that miss it get {@code LEFT}, and join again. If a
 * listener would have to pass on such a message, it drops the sender. The queues are in direct memory, so a peer is
 * dropped too if the others' queues have used that up.
 *
 * <p>A peer whose message makes a filter throw, or has a stand-in that cannot be resolved, loses that message, and at
 * a listener waits a millisecond. Messages flow to an admitted peer from the last step of its joining on. One that never
 * takes that step is {@code REFUSED} after {@code peerTimeout}, or 5 seconds if that is more, and until then it cannot
 * be kicked.
 *
 * <p>A peer that is dropped or kicked has two seconds to read the reason. If its own bus is full for longer, its {@code
 * LEFT} says only that it was dropped, and it learns of a kick when it tries to join again.
 *
 * <h2>Retained values</h2>
 *
 * <ul>
 *   <li>A peer that joins gets them first, at its own pace. One that cannot be sent or read is reported once, and peers
 *       join without it.
 *   <li>A connector that has restarted gets its own values back, since a listener keeps what a peer retained. One that
 *       the connector has replaced meanwhile stays replaced, and one that it forgot while apart comes back.
 *   <li>If two buses retain the same topic and target, a peer that joins again puts its old value over the newer one.
 *   <li>A message that a filter on {@code send} refuses leaves no trace at that peer, which keeps the last value that
 *       it was sent. A snapshot that a listener loads also reaches each peer only as far as the filters allow.
 *   <li>With a filter on {@code receive}, a peer can forget only the values that it posted. The bridge checks that just
 *       before it posts the forget, so a value that your own game retains at that very moment can still go with it.
 *   <li>A value with no target can be forgotten only with all of its topic. So a connector that must drop one posts the
 *       topic's other values again, which undoes one that its game retains at that very moment. On a filtered topic, a
 *       listener keeps such a value of a peer's while the topic has anyone else's.
 *   <li>The peers share one limit on the number of values, and there is none on their bytes. So give each player their
 *       own targets, by a filter on {@code receive}.
 * </ul>
 *
 * <h2>Older peers</h2>
 *
 * <p>A peer that speaks only version 1 of the wire joins without what it lacks. It has an empty ticket, and does
 * not get its own values back. A message of over 128 KiB, or with an object that has a stand-in, cannot cross to it or
 * from it. It then leaves and joins again, even if another peer posted the message. After a kick it keeps trying, and is
 * refused.
 *
 * <h2>The machine</h2>
 *
 * <p>A bridge embeds Aeron's media driver unless it is {@linkplain io.tickbus.aeron.Bridge.Builder#aeron given one}.
 * Only the embedded driver checks the sizes of packets, and is unaffected by a step of the wall clock. The bridge is
 * built with Aeron 1.49.3, and also tested with 1.51.0. A listener answers to a random port of the connector, so there
 * must be no NAT between them.
 *
 * <p>A bridge keeps its files in {@code /dev/shm}, or else in the temporary directory. Closing it deletes them, and the
 * next bridge to start deletes what a crash left. When that space is full, a peer is {@code REFUSED}, and {@code
 * listen} throws if even its driver does not fit. Peers that use UDP from the same machine take more of it, since each
 * has a driver there.
 *
 * <p>If a cleaner deletes the bridge's folder, that is reported and the peers carry on. Over UDP the bridge makes the
 * folder again. In shared memory it can do so only once its peers have gone, and until then nobody can join.
 */
@NullMarked
package io.tickbus.aeron;

import org.jspecify.annotations.NullMarked;
