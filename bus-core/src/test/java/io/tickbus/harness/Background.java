package io.tickbus.harness;

import static io.tickbus.harness.Waits.PATIENCE_SECONDS;
import static io.tickbus.harness.Waits.await;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A call running on a thread of its own. */
public record Background<T>(Thread thread, FutureTask<T> task) {
    public static <T> Background<T> call(Callable<T> callable) {
        FutureTask<T> task = new FutureTask<>(callable);
        Thread thread = new Thread(task, "background");
        thread.setDaemon(true);
        thread.start();
        return new Background<>(thread, task);
    }

    public static Background<Boolean> run(Runnable runnable) {
        return call(() -> {
            runnable.run();
            return true;
        });
    }

    /** Returns once the call is waiting, and fails if it ends instead. */
    public Background<T> blocked() {
        await(
                "the call waits",
                () -> task.isDone()
                        || thread.getState() == Thread.State.TIMED_WAITING
                        || thread.getState() == Thread.State.WAITING);
        assertThat(task).isNotDone();
        return this;
    }

    /** Waits for the call's result, or throws what it threw. */
    public T join() throws Exception {
        try {
            return task.get(PATIENCE_SECONDS, SECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }
}
