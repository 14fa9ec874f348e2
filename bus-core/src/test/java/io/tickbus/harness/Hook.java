package io.tickbus.harness;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tickbus.Bus;
import io.tickbus.BusNode;
import io.tickbus.Message;
import io.tickbus.Publisher;
import io.tickbus.Scope;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** Each way to have a ping that is posted to {@link #TARGET} handled. */
public enum Hook {
    TOPIC,
    TOPIC_AND_TARGET,
    EVERYTHING,
    EVERYTHING_OF_A_TARGET,
    NODE,
    AFTER_DRAIN;

    public static final long TARGET = 7;

    /** Has {@code action} run for such a ping, or after it, and returns what ends that. */
    @CanIgnoreReturnValue
    public AutoCloseable subscribe(Bus bus, Scope scope, Runnable action) {
        return switch (this) {
            case TOPIC -> scope.subscribe(Ping.TOPIC, m -> action.run());
            case TOPIC_AND_TARGET -> scope.subscribe(Ping.TOPIC, TARGET, m -> action.run());
            case EVERYTHING -> scope.subscribeAll(m -> action.run());
            case EVERYTHING_OF_A_TARGET -> scope.subscribeAll(TARGET, m -> action.run());
            case NODE -> {
                BusNode node = new BusNode(bus) {
                    @Override
                    protected void onNotify(Message<?> message) {
                        action.run();
                    }
                };
                node.attach(scope);
                yield node;
            }
            case AFTER_DRAIN -> {
                scope.subscribe(Ping.TOPIC, m -> {});
                yield scope.afterDrain(action);
            }
        };
    }

    public static void post(Publisher publisher) {
        Ping.draft(publisher, 0).to(TARGET).post();
    }

    /** Every hook on an inbox and on a worker, for a {@code MethodSource}. */
    public static Stream<Arguments> onBothKinds() {
        return Stream.of(Kind.values()).flatMap(kind -> Stream.of(values()).map(hook -> Arguments.of(kind, hook)));
    }
}
