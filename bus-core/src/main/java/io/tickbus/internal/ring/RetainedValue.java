package io.tickbus.internal.ring;

import org.jspecify.annotations.Nullable;

/** A retained message, with the stretch of sequences in which it is the value of its topic and target. */
final class RetainedValue extends Payload {
    long from;
    /** The sequence that replaced or forgot it, if one has. */
    long until;

    @Nullable
    RetainedValue next;
}
