package io.tickbus.internal.inbox;

import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A subscription for one message. Its scope owns it, so that closing the scope cancels the future. */
final class NextMessage<T> implements Handler<T>, AutoCloseable {
    private final CompletableFuture<Message<T>> future = new CompletableFuture<>();
    private final Scope scope;
    private volatile @Nullable Subscription subscription;

    private NextMessage(Scope scope) {
        this.scope = scope;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // leave() throws nothing
    static <T> CompletableFuture<Message<T>> await(Scope scope, Function<Handler<T>, Subscription> subscribe) {
        NextMessage<T> next = scope.own(new NextMessage<>(scope));
        try {
            next.subscription = subscribe.apply(next);
        } catch (RuntimeException | Error refused) {
            next.leave();
            throw refused;
        }
        next.future.whenComplete((message, failure) -> next.leave());
        return next.future;
    }

    @Override
    public void onMessage(Message<T> message) {
        Message<T> copy = message.copy();
        leave(); // first, since what follows the future may dispatch this topic
        future.complete(copy);
    }

    private void leave() {
        Subscription ending = subscription;
        if (ending != null) {
            ending.close();
        }
        scope.disown(this);
    }

    @Override
    public void close() {
        future.cancel(false);
    }
}
