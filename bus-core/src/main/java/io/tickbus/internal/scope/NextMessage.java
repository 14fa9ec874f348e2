package io.tickbus.internal.scope;

import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.Subscription;
import io.tickbus.internal.deliver.Adapter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A subscription for one message. Its scope owns it, so that closing the scope cancels the future. */
final class NextMessage<T> implements Handler<T>, AutoCloseable {
    private final CompletableFuture<Message<T>> future = new CompletableFuture<>();
    private final ScopeNode scope;
    private volatile @Nullable Subscription subscription;

    private NextMessage(ScopeNode scope) {
        this.scope = scope;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // leave() throws nothing
    static <T> CompletableFuture<Message<T>> await(ScopeNode scope, Function<Handler<T>, Subscription> subscribe) {
        NextMessage<T> next = scope.own(new NextMessage<>(scope));
        try {
            next.subscription = subscribe.apply(next);
        } catch (RuntimeException | Error refused) {
            next.leave();
            throw refused;
        }
        next.future.whenComplete((message, failure) -> next.leave());
        synchronized (scope.tree) {
            scope.tree.awaitsNext = true; // before the bus is found open; whoever closes it does the reverse
        }
        scope.tree.cancelNextIfDry();
        return next.future;
    }

    /** Cancels the futures of an inbox that has run dry, but for those that a resume may yet complete. */
    static void cancelHopeless(ScopeTree tree) {
        List<NextMessage<?>> hopeless = new ArrayList<>();
        synchronized (tree) {
            boolean keepsAny = tree.keeper.keepsAny();
            boolean anyLeft = false;
            ScopeNode root = Objects.requireNonNull(tree.root);
            for (ScopeNode scope = root; scope != null; scope = scope.nextWithin(root)) {
                for (ScopedSubscriber each = scope.newestSubscriber; each != null; each = each.older) {
                    Object handler = each.handler;
                    if (handler != null && Adapter.sourceOf(handler) instanceof NextMessage<?> next) {
                        boolean hopeful = keepsAny && (scope.pausedBy() != null || tree.source.requests.anyDue());
                        anyLeft |= hopeful;
                        if (!hopeful) {
                            hopeless.add(next);
                        }
                    }
                }
            }
            tree.awaitsNext = anyLeft;
        }
        for (NextMessage<?> next : hopeless) {
            next.close();
        }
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
