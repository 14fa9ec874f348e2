package io.tickbus.internal.inbox;

import io.tickbus.HandlerException;
import io.tickbus.Publisher;
import io.tickbus.internal.monitor.Failures;
import io.tickbus.internal.monitor.TopicCounters;
import io.tickbus.internal.ring.RingChain;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a bus hands down to its inboxes: its ring, its settings, and the private parts of the API's classes. */
public record BusContext(
        Publisher bus,
        RingChain chain,
        @Nullable Consumer<HandlerException> onError,
        @Nullable TopicCounters profile,
        @Nullable ThreadFactory threadFactory,
        long closeNanos,
        boolean generatesClasses,
        Failures.Maker handlerException,
        Supplier<RuntimeException> closedException,
        Predicate<AutoCloseable> hasClosed) {}
