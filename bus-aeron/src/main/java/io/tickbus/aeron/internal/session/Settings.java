package io.tickbus.aeron.internal.session;

import io.tickbus.Bus;
import io.tickbus.Topic;
import io.tickbus.aeron.internal.transport.Transport;
import java.util.List;

/** What a bridge was built with. */
public record Settings(Bus bus, String name, List<Topic<?>> send, List<Topic<?>> receive, Transport.Site site) {
    /** The IDs of so many fit in one frame. */
    public static final int MAX_TOPICS = 8192;
}
