package io.tickbus.internal.kept;

import io.tickbus.Message;
import java.util.List;

/** Has a say in what a retained subscription catches up on, as a replay does. */
public interface Review {
    /** Is shown the values of a topic that a subscription would get, and returns those that it is to. */
    List<Message<?>> choose(String topic, List<Message<?>> values);
}
