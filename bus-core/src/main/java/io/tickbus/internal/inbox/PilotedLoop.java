package io.tickbus.internal.inbox;

import io.tickbus.Message;
import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.schema.Envelope;
import io.tickbus.internal.source.Source;
import io.tickbus.internal.spi.Feed;
import io.tickbus.internal.spi.Pilot;
import org.jspecify.annotations.Nullable;

/** The steps of the {@link DrainLoop}, one at a time, for a {@link Pilot} that decides which comes next. */
final class PilotedLoop implements Feed {
    private final InboxCore core;
    private final DrainLoop loop;
    private final Source source;
    private final Delivery delivery;

    /** Set before each drain. */
    boolean wholeFrame;

    PilotedLoop(InboxCore core, DrainLoop loop) {
        this.core = core;
        this.loop = loop;
        source = core.source;
        delivery = core.delivery;
    }

    @Override
    public int takeAsUsual() {
        delivery.message.clear(); // it may have been peeked at
        return loop.run();
    }

    @Override
    public @Nullable Message<?> peek() {
        while (source.isReady() && source.reader.peek(source.position() + 1, delivery.message) && !core.isClosed()) {
            if (!delivery.message.isEmpty()) {
                return delivery.message;
            }
            skip();
        }
        return null;
    }

    @Override
    public void take() {
        pass();
        deliver();
        source.finish();
    }

    @Override
    public void skip() {
        pass();
        delivery.message.clear();
        source.finish();
    }

    private void pass() {
        source.beginTaking();
        source.reader.passRelease(source.position() + 1, delivery.message.header);
    }

    @Override
    public void inject(Message<?> message, int marksAhead) {
        delivery.message.copyFrom(Envelope.contentsOf(message));
        core.fromNow.beginInjected(marksAhead);
        delivery.cause = Delivery.Cause.INJECTED;
        try {
            deliver();
        } finally {
            delivery.cause = Delivery.Cause.TAKEN;
            core.fromNow.endInjected();
        }
    }

    private void deliver() {
        long version = core.routes.version();
        core.lock.acknowledge(version);
        delivery.deliverCarefully(version);
        delivery.message.clear();
    }

    @Override
    public boolean deliverKept() {
        while (isKeptDue() && core.keeper.repayment.isReady()) {
            if (loop.payNext(true)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean isKeptDue() {
        return source.requests.anyDue();
    }

    @Override
    public boolean stepKept() {
        return loop.payNext(false);
    }

    @Override
    public void dropKept() {
        core.keeper.dropAll();
    }

    @Override
    public boolean isWholeFrame() {
        return wholeFrame;
    }

    @Override
    public boolean mustStop() {
        return loop.mustStop();
    }
}
