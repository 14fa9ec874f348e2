package io.tickbus.bench.crossthread;

import io.tickbus.bench.Hit;
import io.tickbus.bench.NamedPayload;
import io.tickbus.bench.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import org.agrona.concurrent.YieldingIdleStrategy;
import org.jctools.queues.MessagePassingQueue;
import org.jctools.queues.MpscArrayQueue;

/** A queue and a thread for each receiver. The queues share each message object. */
abstract class QueueLink<Q> implements Link {
    final List<Q> queues = new ArrayList<>();
    private final List<Thread> threads = new ArrayList<>();

    final void start(Q queue, Runnable receiving) {
        Thread thread = new Thread(receiving, "receiver" + threads.size());
        thread.setDaemon(true);
        thread.start();
        queues.add(queue);
        threads.add(thread);
    }

    @Override
    public final void close() {
        threads.forEach(Thread::interrupt);
    }

    static final class Naive extends QueueLink<ArrayBlockingQueue<NamedPayload>> {
        Naive(List<Receiver> receivers) {
            for (Receiver receiver : receivers) {
                var queue = new ArrayBlockingQueue<NamedPayload>(Workload.CAPACITY);
                start(queue, () -> receive(queue, receiver));
            }
        }

        @Override
        public void post(int from, int to) throws InterruptedException {
            for (int entity = from; entity < to; entity++) {
                NamedPayload message = new NamedPayload(Hit.NAME, entity);
                for (int i = 0; i < queues.size(); i++) {
                    queues.get(i).put(message);
                }
            }
        }

        private static void receive(ArrayBlockingQueue<NamedPayload> queue, Receiver receiver) {
            try {
                while (true) {
                    NamedPayload message = queue.take();
                    if (message.name.equals(Hit.NAME)) {
                        receiver.add(message);
                    }
                }
            } catch (InterruptedException closed) {
                Thread.currentThread().interrupt();
            }
        }
    }

    static class JcTools extends QueueLink<MpscArrayQueue<Hit>> {
        JcTools(List<Receiver> receivers, boolean pauses) {
            for (Receiver receiver : receivers) {
                var queue = new MpscArrayQueue<Hit>(Workload.CAPACITY);
                start(queue, () -> receive(queue, receiver, pauses));
            }
        }

        @Override
        public void post(int from, int to) {
            for (int entity = from; entity < to; entity++) {
                Hit message = new Hit(entity);
                for (int i = 0; i < queues.size(); i++) {
                    while (!queues.get(i).relaxedOffer(message)) {
                        YieldingIdleStrategy.INSTANCE.idle();
                    }
                }
            }
        }

        private static void receive(MpscArrayQueue<Hit> queue, Receiver receiver, boolean pauses) {
            MessagePassingQueue.Consumer<Hit> consumer = receiver::add;
            while (!Thread.currentThread().isInterrupted()) {
                int taken = queue.drain(consumer);
                if (taken == 0) {
                    YieldingIdleStrategy.INSTANCE.idle();
                } else if (pauses) {
                    Pause.after(taken);
                }
            }
        }
    }

    /** {@code fill} claims a whole batch with one compare-and-set. */
    static final class JcToolsBatched extends JcTools {
        JcToolsBatched(List<Receiver> receivers) {
            super(receivers, true);
        }

        @Override
        public void post(int from, int to) {
            for (MpscArrayQueue<Hit> queue : queues) {
                int[] next = {from};
                MessagePassingQueue.Supplier<Hit> hits = () -> new Hit(next[0]++);
                while (next[0] < to) {
                    if (queue.fill(hits, Math.min(Workload.BATCH, to - next[0])) == 0) {
                        YieldingIdleStrategy.INSTANCE.idle();
                    }
                }
            }
        }
    }
}
