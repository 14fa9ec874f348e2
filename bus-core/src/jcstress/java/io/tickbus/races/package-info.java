/**
 * The memory orderings that the bus relies on: why each holds, and its jcstress test.
 *
 * <p>Most arguments rest on the Java memory model. The Disruptor's {@code Sequence}, and the tables of the routes, are
 * plain fields between {@code VarHandle} fences, so theirs rest on what those fences are documented to do. The tests
 * have run on x86 only, where a missing acquire or release fence cannot show.
 *
 * <h2>The orderings</h2>
 *
 * <dl>
 *   <dt>{@link PayloadIsSeenWhole}
 *   <dd>The poster writes the slot and then releases its stamp. A reader reads the stamp, a volatile, first.
 *   <dt>{@link BatchIsSeenWhole}
 *   <dd>A batch's first slot is stamped last, and readers go from first to last.
 *   <dt>{@link RunIsSeenWhole}, {@link RestOfRunOutlivesItsFirstSlot}
 *   <dd>A run is copied before its first slot is stamped. Whoever asks about a later message has acquired that stamp, or
 *       the position of a reader that had. It then reads only the run's last slot and its own place in the columns,
 *       which the tail has not given back.
 *   <dt>{@link SleeperMissesNoWakeUp}
 *   <dd>A worker raises a flag, fences, and reads the cursor. A poster moves the cursor by compare-and-set and reads the
 *       flag. So one sees the other.
 *   <dt>{@link PostRacingCloseIsDeliveredOrRefused}, {@link PostRacingGrowthIsDeliveredOnce}
 *   <dd>Sealing claims every free slot on the same cursor, so each claim is ordered before it or fails.
 *   <dt>{@link ClosedReaderKeepsNoOverwrittenSlot}
 *   <dd>An inbox copies a slot, fences, and then reads {@code closed} or the version of its routes. Both are changed
 *       before the tail can pass it, so a copy that was made too late is thrown away.
 *   <dt>{@link ObjectOutlivesItsLastReader}
 *   <dd>A reader releases its position after copying, and the tail acquires every position before it clears a slot.
 *   <dt>{@link NewInboxGetsAGaplessRun}
 *   <dd>A new inbox reads its start and registers while it holds the tail still.
 *   <dt>{@link SubscriptionMissesNoLaterPost}
 *   <dd>The version of the routes is stepped before the post is stamped, and the inbox compares it after it reads the
 *       stamp.
 *   <dt>{@link DownstreamSeesWhatUpstreamWrote}
 *   <dd>The upstream inbox releases its position after the handlers of the message before. After the last message it
 *       stores how far it has finished, in a volatile.
 *   <dt>{@link OnlyInboxLosesNothingToALap}
 *   <dd>The tail copies a message to the siding before it opens the gate past it.
 *   <dt>{@link RetainedValueIsCopiedWhole}, {@link LateInboxGetsRetainedValueOnce}
 *   <dd>Values are written and copied only while holding the tail, and each knows the sequences for which it holds.
 *   <dt>{@link SettleLeavesNoEarlierPostBehind}
 *   <dd>A settle reads the cursor, finds everyone past it, and reads the same cursor again.
 * </dl>
 *
 * <p>Where one thread stores and then loads while another does the reverse, each has a full fence between the two. That
 * is so for a worker that parks, a {@code flush} that waits, a post and the close of the last inbox, a {@code next} and
 * the close of the bus, and a close that leaves its resources to a running handler. A dispatch pays for that last fence
 * only in an inbox whose scopes own resources or are owned. If its very first resource is owned and closed within the
 * last instructions of another thread's dispatch, the next drain or dispatch closes it.
 *
 * <h2>Weakened twins</h2>
 *
 * <p>A test of a race can pass merely because its threads never collide. So each test has a twin in {@link Twins}: the
 * same test on a copy of the library with one guard taken away, such as a fence or a compare-and-set. The twin must give
 * a forbidden outcome, and gets up to 40 JVMs of half a second to do so. To run one twin alone:
 *
 * <pre>./mvnw -Dquick -pl bus-core -Pjcstress -Djcstress.mode=twins -Djcstress.tests=Sleeper</pre>
 *
 * <p>These guards have no twin:
 *
 * <ul>
 *   <li>Acquire and release fences, since x86 keeps those orders without them. The twins swap the two steps instead.
 *   <li>A batch stamps its first slot last. A drain waits for every slot that is claimed, so the test's drain gets the
 *       whole batch anyway.
 *   <li>An inbox reads the version of its routes after the stamp. That twin edits the test and not the library: it
 *       subscribes just after the post.
 *   <li>A settle reads the cursor again. Only a worker could slip past the first reading, and two cores run only two
 *       actors.
 * </ul>
 *
 * <h2>Interleavings</h2>
 *
 * <p>Among the ordinary tests, {@code InterleavingsCheck} has Lincheck search the interleavings of posting, draining,
 * subscribing, opening, growing, closing, {@code retain}, {@code only} and {@code after} on tiny rings. It compares the
 * bus with itself on one thread, so it misses a rule that is broken there too. For those last three and {@code settle},
 * {@code FeatureRaceTest} checks the rules on racing threads, and {@code FeatureWindowTest} holds the narrowest races
 * open.
 */
package io.tickbus.races;
