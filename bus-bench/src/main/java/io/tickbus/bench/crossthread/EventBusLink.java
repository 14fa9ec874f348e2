package io.tickbus.bench.crossthread;

import com.google.common.eventbus.AsyncEventBus;
import com.lmax.disruptor.util.DaemonThreadFactory;
import io.tickbus.bench.Hit;
import io.tickbus.bench.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import net.engio.mbassy.bus.MBassador;
import net.engio.mbassy.bus.config.BusConfiguration;
import net.engio.mbassy.bus.config.Feature;
import net.engio.mbassy.bus.error.IPublicationErrorHandler;
import org.greenrobot.eventbus.EventBus;

/**
 * The asynchronous modes of the event buses. None can tie a subscriber to a thread, so each receiver gets a bus with one
 * thread. Their queues have no bound, so the poster looks at the backlog now and then.
 */
abstract class EventBusLink implements Link {
    private static final int LOOK_EVERY = 1000;

    final List<Consumer<Hit>> buses = new ArrayList<>();
    final List<Runnable> shutdowns = new ArrayList<>();
    private final List<Receiver> receivers;
    private final AtomicLong posted = new AtomicLong();

    EventBusLink(List<Receiver> receivers) {
        this.receivers = receivers;
    }

    @Override
    public final void post(int from, int to) {
        for (int entity = from; entity < to; entity++) {
            Hit event = new Hit(entity);
            for (int i = 0; i < buses.size(); i++) {
                buses.get(i).accept(event);
            }
            if ((entity + 1) % LOOK_EVERY == 0) {
                long due = posted.addAndGet(LOOK_EVERY) - Workload.CAPACITY;
                receivers.forEach(receiver -> receiver.await(due));
            }
        }
    }

    @Override
    public final void close() {
        shutdowns.forEach(Runnable::run);
    }

    final ExecutorService newThread() {
        ExecutorService executor = Executors.newSingleThreadExecutor(DaemonThreadFactory.INSTANCE);
        shutdowns.add(executor::shutdown);
        return executor;
    }

    static final class Greenrobot extends EventBusLink {
        Greenrobot(List<Receiver> receivers) {
            super(receivers);
            for (Receiver receiver : receivers) {
                EventBus bus = EventBus.builder()
                        .eventInheritance(false)
                        .executorService(newThread())
                        .build();
                bus.register(receiver);
                buses.add(bus::post);
            }
        }
    }

    static final class Guava extends EventBusLink {
        Guava(List<Receiver> receivers) {
            super(receivers);
            for (Receiver receiver : receivers) {
                AsyncEventBus bus = new AsyncEventBus(newThread());
                bus.register(receiver);
                buses.add(bus::post);
            }
        }
    }

    static final class Mbassador extends EventBusLink {
        Mbassador(List<Receiver> receivers) {
            super(receivers);
            for (Receiver receiver : receivers) {
                MBassador<Hit> bus = new MBassador<>(new BusConfiguration()
                        .addFeature(Feature.SyncPubSub.Default())
                        .addFeature(Feature.AsynchronousHandlerInvocation.Default())
                        .addFeature(
                                Feature.AsynchronousMessageDispatch.Default().setNumberOfMessageDispatchers(1))
                        .addPublicationErrorHandler(new IPublicationErrorHandler.ConsoleLogger()));
                bus.subscribe(receiver);
                buses.add(bus::publishAsync);
                shutdowns.add(bus::shutdown);
            }
        }
    }
}
