package io.tickbus.bench.onethread;

import io.tickbus.bench.NamedPayload;
import io.tickbus.bench.Payload;
import java.util.List;

/** A receiver for {@link Peers}. The buses that route by class find annotated methods on it instead. */
interface Listener {
    List<Integer> topics();

    /** Gets the messages of {@link #topics} alone. */
    void onMessage(Payload message);

    /** Gets every message of the naive bus. */
    void onNotify(NamedPayload message);
}
