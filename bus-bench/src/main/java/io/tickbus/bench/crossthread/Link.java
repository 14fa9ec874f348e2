package io.tickbus.bench.crossthread;

import com.lmax.disruptor.BusySpinWaitStrategy;
import com.lmax.disruptor.YieldingWaitStrategy;
import io.tickbus.Idle;
import io.tickbus.bench.Workload;
import java.util.List;

/** A contender that carries every message to every receiver, each on a thread of its own. */
interface Link {
    /** Posts one message about each entity in the range, and waits whenever a receiver is too far behind. */
    void post(int from, int to) throws InterruptedException;

    void close();

    static Link open(String contender, List<Receiver> receivers) {
        return switch (contender) {
            case "tickbus" -> new TickbusLink(receivers, Idle.YIELD);
            case "tickbus-sleep" -> new TickbusLink(receivers, Idle.SLEEP);
            case "tickbus-spin" -> new TickbusLink(receivers, Idle.SPIN);
            case "tickbus-batch" -> new TickbusLink.Batched(receivers, Idle.YIELD);
            case "tickbus-topic-batch" -> new TickbusLink.TopicBatched(receivers, Idle.YIELD);
            case "disruptor" -> new DisruptorLink(receivers, new YieldingWaitStrategy(), false);
            case "disruptor-tuned" -> new DisruptorLink(receivers, new YieldingWaitStrategy(), true);
            case "disruptor-spin" -> new DisruptorLink(receivers, new BusySpinWaitStrategy(), false);
            case "disruptor-batch" -> new DisruptorLink.Batched(receivers, new YieldingWaitStrategy(), false);
            case "disruptor-tuned-batch" -> new DisruptorLink.Batched(receivers, new YieldingWaitStrategy(), true);
            case "naive" -> new QueueLink.Naive(receivers);
            case "jctools" -> new QueueLink.JcTools(receivers, false);
            case "jctools-tuned" -> new QueueLink.JcTools(receivers, true);
            case "jctools-tuned-batch" -> new QueueLink.JcToolsBatched(receivers);
            case "greenrobot" -> new EventBusLink.Greenrobot(receivers);
            case "guava" -> new EventBusLink.Guava(receivers);
            case "mbassador" -> new EventBusLink.Mbassador(receivers);
            default -> throw Workload.unknown("contender", contender);
        };
    }
}
