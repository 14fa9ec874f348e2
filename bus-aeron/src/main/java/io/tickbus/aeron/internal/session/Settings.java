package io.tickbus.aeron.internal.session;

import io.tickbus.Bus;
import io.tickbus.aeron.internal.transport.Transport;
import io.tickbus.record.Codecs;
import java.util.function.BiPredicate;

/**
 * What a bridge was built with.
 *
 * @param admit given a connector's name and ticket
 */
public record Settings(
        Bus bus,
        String name,
        Selection send,
        Selection receive,
        BiPredicate<String, String> admit,
        Ticket ticket,
        Codecs codecs,
        Transport.Site site) {}
