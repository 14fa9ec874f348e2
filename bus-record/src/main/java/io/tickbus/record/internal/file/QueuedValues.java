package io.tickbus.record.internal.file;

import io.tickbus.Message;
import java.util.ArrayList;
import java.util.List;

/**
 * What the messages that are queued at a checkpoint have done to the bus's retained values. A replay needs this only if
 * the recording ends before the inbox has taken them.
 *
 * @param gone the places, from 0 and rising, of the snapshot's values that they have replaced or forgotten
 * @param added the values that they have left, oldest first
 */
public record QueuedValues(List<Integer> gone, List<Message<?>> added) {
    public static final QueuedValues NONE = new QueuedValues(List.of(), List.of());

    /** Returns what turns one list into the other. */
    public static QueuedValues between(List<Message<?>> before, List<Message<?>> after) {
        List<Integer> gone = new ArrayList<>();
        int kept = 0;
        for (int place = 0; place < before.size(); place++) {
            if (kept < after.size() && before.get(place).equals(after.get(kept))) {
                kept++;
            } else {
                gone.add(place);
            }
        }
        return new QueuedValues(gone, after.subList(kept, after.size()));
    }
}
