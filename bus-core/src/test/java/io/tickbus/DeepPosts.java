package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.Kind;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.StackEnd;
import io.tickbus.harness.Threads;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Posts at the very end of the stack, so that the overflow strikes at each call inside the post in turn, and checks that
 * the bus still delivers. A post that returned arrives once; one that overflowed arrives once or not at all.
 */
final class DeepPosts {
    enum Call {
        POST,
        TRY_POST,
        BATCH_FLUSH,
        GROWING_POST,
        WAKING_POST,
        POST_AFTER,
        ADVANCE
    }

    /** Each attempt of a dive has a bus of its own, which is still about to grow or still has its worker asleep. */
    private static final int BUSES = 48;

    private static final int SUCCESSES_PER_DIVE = 3;

    private final Threads workers = new Threads();
    private final List<Subject> subjects = new ArrayList<>();
    private final StackOverflowError[] overflows = new StackOverflowError[10_000];
    private int attempts;
    private int successes;
    private int overflowed;

    private DeepPosts(Call call, Kind kind) {
        for (int i = 0; i < BUSES; i++) {
            subjects.add(new Subject(call, kind, workers));
        }
    }

    public static void main(String[] args) throws Exception {
        for (Call call : Call.values()) {
            for (int i = 0; i < Integer.getInteger("warmUps", 0); i++) {
                warmUp(call);
            }
            new DeepPosts(call, call == Call.WAKING_POST ? Kind.WORKER : Kind.INBOX).run(call);
        }
    }

    private static void warmUp(Call call) throws InterruptedException {
        Subject subject = new Subject(call, Kind.INBOX, new Threads());
        for (int round = 0; round < 3; round++) {
            subject.prepare();
            for (int i = 0; i < 4; i++) {
                subject.attempt();
            }
            subject.receiver.deliver();
        }
        subject.bus.close();
    }

    private void run(Call call) throws Exception {
        for (int round = 0; round < (call == Call.WAKING_POST ? 2 : 6); round++) {
            subjects.forEach(Subject::prepare);
            if (call == Call.WAKING_POST) {
                workers.awaitAll(Thread.State.WAITING);
            }
            attempts = 0;
            successes = 0;
            StackEnd.climb(round, this::attempt);
            assertThat(successes).isEqualTo(SUCCESSES_PER_DIVE);
            for (Subject subject : subjects) {
                subject.verify();
            }
        }
        subjects.forEach(subject -> subject.bus.close());
        long inside = Arrays.stream(overflows, 0, overflowed)
                .filter(DeepPosts::struckInsideTheLibrary)
                .count();
        System.out.println(call + " " + overflowed + " " + inside);
    }

    private boolean attempt() {
        try {
            subjects.get(attempts++ % BUSES).attempt();
            successes++;
        } catch (StackOverflowError overflow) {
            overflows[overflowed++] = overflow;
        }
        return successes == SUCCESSES_PER_DIVE;
    }

    private static boolean struckInsideTheLibrary(StackOverflowError overflow) {
        return Stream.of(overflow.getStackTrace())
                .map(StackTraceElement::getClassName)
                .anyMatch(name -> name.startsWith("io.tickbus.")
                        && !name.startsWith("io.tickbus.harness.")
                        && !name.startsWith(DeepPosts.class.getName()));
    }

    private static final class Subject {
        final Call call;
        final Bus bus;
        final Recipient receiver;
        final Batch batch;
        final Timeline timeline;
        final List<Integer> heard;
        final boolean[] returned = new boolean[10_000];
        int next;

        Subject(Call call, Kind kind, Threads workers) {
            this.call = call;
            bus = Bus.builder()
                    .capacity(call == Call.GROWING_POST ? 2 : 64)
                    .threadFactory(workers)
                    .build();
            receiver = kind.open(bus);
            batch = bus.newBatch(2);
            timeline = bus.newTimeline();
            heard = Ping.heardBy(receiver.scope());
        }

        void prepare() {
            switch (call) {
                case GROWING_POST -> {
                    for (int free = bus.stats().ringSize(); free > 0; free--) {
                        post(bus);
                    }
                }
                case BATCH_FLUSH -> {
                    post(batch);
                    post(batch);
                }
                case ADVANCE -> {
                    schedule();
                    schedule();
                }
                default -> {}
            }
        }

        void attempt() {
            // Not a switch, whose table is a class that would be initialised with no stack left.
            if (call == Call.TRY_POST) {
                int number = next++;
                returned[number] = Ping.draft(bus, number).tryPost();
            } else if (call == Call.BATCH_FLUSH) {
                batch.flush();
            } else if (call == Call.POST_AFTER) {
                schedule();
            } else if (call == Call.ADVANCE) {
                timeline.advance(1);
            } else {
                post(bus);
            }
        }

        void post(Publisher publisher) {
            int number = next++;
            Ping.draft(publisher, number).post();
            returned[number] = true;
        }

        void schedule() {
            int number = next++;
            returned[number] = Ping.draft(bus, number).postAfter(timeline, 1) != 0;
        }

        void verify() {
            batch.flush();
            timeline.advance(1);
            awaitReturnedPosts();
            post(bus);
            awaitReturnedPosts();
            assertThat(heard).as("%s", call).isSorted().doesNotHaveDuplicates();
            assertThat(timeline.pending()).as("%s", call).isZero();
        }

        private void awaitReturnedPosts() {
            List<Integer> due =
                    IntStream.range(0, next).filter(i -> returned[i]).boxed().toList();
            receiver.deliverUntil(call + " has delivered " + due, () -> heard.containsAll(due));
        }
    }
}
