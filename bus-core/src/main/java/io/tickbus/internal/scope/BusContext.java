package io.tickbus.internal.scope;

import io.tickbus.HandlerException;
import io.tickbus.Publisher;
import io.tickbus.internal.deliver.Accelerator;
import io.tickbus.internal.monitor.Failures;
import io.tickbus.internal.monitor.TopicCounters;
import io.tickbus.internal.ring.RingChain;
import io.tickbus.internal.source.only.Sidings;
import io.tickbus.internal.state.RetainedValues;
import io.tickbus.internal.trace.Tracer;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a bus hands down to its inboxes: its parts, its settings, and the private parts of the API's classes. */
public record BusContext(
        Publisher bus,
        RingChain chain,
        RetainedValues retained,
        Sidings sidings,
        Ownership ownership,
        Accelerator accelerator,
        @Nullable Consumer<HandlerException> onError,
        @Nullable TopicCounters profile,
        @Nullable Tracer tracer,
        @Nullable ThreadFactory threadFactory,
        long closeNanos,
        Failures.Maker handlerException,
        Supplier<RuntimeException> closedException) {}
