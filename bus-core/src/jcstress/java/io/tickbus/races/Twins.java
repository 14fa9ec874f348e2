package io.tickbus.races;

import java.util.List;

/**
 * For each jcstress test, the weakening that it must catch. A test that passes its weakened twin proves nothing, most
 * likely because its actors never meet where the race is.
 *
 * <p>An edit quotes the text that it replaces, which must stand exactly once in the library and the test together. When
 * that code is rewritten, quote what does its job now.
 */
final class Twins {
    private static final Twin.Edit TAIL_IS_NOT_HELD =
            replace("else if (!REQUESTS.compareAndSet(this, 0, 1))", "else if (false)");
    private static final Twin.Edit SEAL_BY_PLAIN_STORE =
            replace("tryClaim((int) (limit - cursor)) == NO_ROOM", "buffer.claimAndGetPreallocated(limit) == null");

    static final List<Twin> ALL = List.of(
            new Twin(
                    PayloadIsSeenWhole.class,
                    "the slot is stamped before its wide fields and objects are written",
                    before("writeRest(message, index);", "slot.stampRelease(buffer.getCursor());")),
            new Twin(
                    BatchIsSeenWhole.class,
                    "the slots of a batch are stamped before their wide fields and objects are written",
                    before("writeRest(message, index);", "slot.stampRelease(index);")),
            new Twin(
                    RunIsSeenWhole.class,
                    "a run is stamped before its messages are copied",
                    before(
                            "columns().write(run, start, count);",
                            "slotOf(start).standFor(run, end); slotOf(start).stampRelease(start);")),
            new Twin(
                    RestOfRunOutlivesItsFirstSlot.class,
                    "a reader in the middle of a run goes by its first slot",
                    replace("end >= sequence ? slotOf(end) : null", "end >= sequence ? slotOf(end - 1) : null"),
                    replace("Math.min(slot.endOfRun(), last)", "last")),
            new Twin(
                    SleeperMissesNoWakeUp.class,
                    "no fence lies between raising the flag and reading the cursor",
                    replace("private volatile boolean present;", "private boolean present;"),
                    replace("present = true; VarHandle.fullFence();", "present = true;")),
            new Twin(
                    PostRacingCloseIsDeliveredOrRefused.class,
                    "sealing moves the cursor with no compare-and-set",
                    SEAL_BY_PLAIN_STORE),
            new Twin(
                    PostRacingGrowthIsDeliveredOnce.class,
                    "sealing moves the cursor with no compare-and-set",
                    SEAL_BY_PLAIN_STORE),
            new Twin(
                    ClosedReaderKeepsNoOverwrittenSlot.class,
                    "the reader does not look again after its copy",
                    replace("holder.read(sequence, into);", "holder.read(sequence, into); if (true) return true;")),
            new Twin(
                    ObjectOutlivesItsLastReader.class,
                    "the reader gives back the slot before it copies the object",
                    before(
                            "Objects.requireNonNull(ring).readRest(sequence, message);",
                            "reader.passRelease(sequence, header);")),
            new Twin(NewInboxGetsAGaplessRun.class, "the inbox registers while the tail moves", TAIL_IS_NOT_HELD),
            new Twin(
                    SubscriptionMissesNoLaterPost.class,
                    "the routes change just after the post is stamped",
                    replace("tap.subscribe(); draft.post();", "draft.post(); tap.subscribe();")),
            new Twin(
                    DownstreamSeesWhatUpstreamWrote.class,
                    "the downstream inbox goes by what its upstream has taken, not finished",
                    replace("done == TAKING ? position() - 1 : done", "position()")),
            new Twin(OnlyInboxLosesNothingToALap.class, "a drain and a post both move the tail", TAIL_IS_NOT_HELD),
            new Twin(RetainedValueIsCopiedWhole.class, "a value is copied while the tail moves", TAIL_IS_NOT_HELD),
            new Twin(
                    LateInboxGetsRetainedValueOnce.class,
                    "the inbox catches up on the latest values, not on those at its start",
                    before("awaitNoted(sequence);", "if (true) return latest(wanted, copier);")),
            new Twin(
                    SettleLeavesNoEarlierPostBehind.class,
                    "a settle ends with no look at whether the inboxes are idle",
                    replace("if (isQuiet(", "if (true || isQuiet(")));

    private Twins() {}

    private static Twin.Edit replace(String text, String replacement) {
        return new Twin.Edit(text, replacement);
    }

    private static Twin.Edit before(String text, String addition) {
        return new Twin.Edit(text, addition + text);
    }
}
