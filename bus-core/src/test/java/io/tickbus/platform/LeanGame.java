package io.tickbus.platform;

import static java.lang.StackWalker.Option.RETAIN_CLASS_REFERENCE;
import static java.lang.StackWalker.Option.SHOW_HIDDEN_FRAMES;

import io.tickbus.Bus;
import io.tickbus.BusFullException;
import io.tickbus.Inbox;
import io.tickbus.Topic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;

/** Reaches each place where the bus uses something that Android lacks, and tells what it saw. */
public final class LeanGame implements Callable<List<String>> {
    private static final Topic<LeanGame> STEP = Topic.named("platform.step");

    private final List<String> seen = new ArrayList<>();
    private int calls;
    private boolean generated;

    @Override
    public List<String> call() {
        busyTopic();
        fullRing();
        failingWorker();
        eventClasses();
        return seen;
    }

    private sealed interface Event {}

    private record Died() implements Event {}

    private void eventClasses() {
        try (Bus bus = Bus.create()) {
            Inbox main = bus.openInbox("main");
            main.on(Died.class, died -> seen.add("class heard"));
            try {
                main.on(Event.class, event -> seen.add("family heard"));
            } catch (IllegalArgumentException refused) {
                seen.add("platform blamed: " + refused.getMessage().contains("this platform cannot list"));
            }
            bus.post(new Died());
            main.drain();
        }
    }

    private void busyTopic() {
        try (Bus bus = Bus.create()) {
            Inbox main = bus.openInbox("main");
            main.subscribe(STEP, m -> calls++);
            main.subscribe(STEP, m -> {
                if (++calls == 10_000) {
                    generated = isCalledByGeneratedClass();
                }
            });
            for (int frame = 0; frame < 50; frame++) {
                for (int i = 0; i < 100; i++) {
                    bus.post(STEP);
                }
                main.drain();
            }
            seen.add("calls: " + calls);
            seen.add("generated: " + generated);
        }
    }

    private static boolean isCalledByGeneratedClass() {
        return StackWalker.getInstance(Set.of(SHOW_HIDDEN_FRAMES, RETAIN_CLASS_REFERENCE))
                .walk(frames -> frames.map(StackWalker.StackFrame::getDeclaringClass)
                        .anyMatch(type -> type.isHidden()
                                && !type.isSynthetic()
                                && type.getName().startsWith("io.tickbus.internal.")));
    }

    private void fullRing() {
        try (Bus bus = Bus.builder().capacity(2).maxCapacity(8).profiling(true).build()) {
            Inbox stalled = bus.openInbox("stalled");
            int posted = 0;
            try {
                for (; posted < 100; posted++) {
                    bus.post(STEP);
                }
            } catch (BusFullException full) {
                seen.add("full, and all delivered: " + (stalled.drain() == posted));
            }
            seen.add("grew: " + (bus.stats().growths() > 0));
            seen.add("reported: " + bus.stats().toString().contains("stalled"));
        }
    }

    private static void failingWorker() {
        try (Bus bus = Bus.create()) {
            bus.startWorker("audio").subscribe(STEP, m -> {
                throw new IOException("no sound card");
            });
            bus.post(STEP);
        }
    }
}
