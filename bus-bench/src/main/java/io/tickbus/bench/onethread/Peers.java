package io.tickbus.bench.onethread;

import com.badlogic.gdx.ai.msg.MessageDispatcher;
import io.tickbus.bench.NamedPayload;
import io.tickbus.bench.Payload;
import io.tickbus.bench.Workload;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.engio.mbassy.bus.SyncMessageBus;
import net.engio.mbassy.bus.error.IPublicationErrorHandler;
import org.jctools.queues.MessagePassingQueue;
import org.jctools.queues.MpscArrayQueue;

/** The one-thread contenders that route by topic alone. */
@SuppressWarnings("ArrayRecordComponent") // Arrays are what is fastest, and these records are never compared.
final class Peers {
    private Peers() {}

    static FrameBus open(String contender, List<? extends Listener> listeners) {
        return switch (contender) {
            case "naive" -> new Naive(listeners.toArray(Listener[]::new), new ArrayDeque<>());
            case "greenrobot" -> synchronous(greenrobot(listeners)::post);
            case "greenrobot-records" -> withNewRecords(greenrobot(listeners));
            case "guava" -> guava(listeners);
            case "mbassador" -> mbassador(listeners);
            case "disruptor" -> new PolledDisruptor(Routes.of(listeners));
            case "disruptor-tuned" -> new PolledDisruptor(new Game.Switchboard(listeners));
            case "jctools" -> new JcTools(Routes.of(listeners)::accept);
            case "jctools-tuned" -> new JcTools(new Game.Switchboard(listeners)::accept);
            case "direct" -> synchronous(Routes.of(listeners));
            default -> throw Workload.unknown("contender", contender);
        };
    }

    /** A synchronous bus is done with an event when the post returns, so one object a topic serves for good. */
    static FrameBus synchronous(Consumer<Payload> bus) {
        return synchronous(Game.newEvents(), bus);
    }

    static FrameBus gdxAi(Payload[] events, List<Subsystem> subsystems) {
        MessageDispatcher dispatcher = new MessageDispatcher();
        subsystems.forEach(subsystem -> subsystem.listenTo(dispatcher));
        return synchronous(events, payload -> dispatcher.dispatchMessage(payload.topic, payload));
    }

    private static FrameBus synchronous(Payload[] events, Consumer<Payload> bus) {
        return (topic, entity) -> {
            Payload event = events[topic];
            event.fill(topic, entity);
            bus.accept(event);
        };
    }

    private static org.greenrobot.eventbus.EventBus greenrobot(List<? extends Listener> listeners) {
        var bus = org.greenrobot.eventbus.EventBus.builder()
                .eventInheritance(false)
                .build();
        listeners.forEach(bus::register);
        return bus;
    }

    private static FrameBus withNewRecords(org.greenrobot.eventbus.EventBus bus) {
        return (topic, entity) -> bus.post(Game.newRecord(topic, entity));
    }

    private static FrameBus guava(List<? extends Listener> listeners) {
        var bus = new com.google.common.eventbus.EventBus();
        listeners.forEach(bus::register);
        return synchronous(bus::post);
    }

    private static FrameBus mbassador(List<? extends Listener> listeners) {
        var bus = new SyncMessageBus<Payload>(new IPublicationErrorHandler.ConsoleLogger());
        listeners.forEach(bus::subscribe);
        return synchronous(bus::publish);
    }

    private record Naive(Listener[] receivers, ArrayDeque<NamedPayload> queue) implements FrameBus {
        @Override
        public void post(int topic, int entity) {
            queue.add(new NamedPayload(Game.NAMES[topic], entity));
        }

        @Override
        public void drain() {
            for (NamedPayload message; (message = queue.poll()) != null; ) {
                for (Listener receiver : receivers) {
                    receiver.onNotify(message);
                }
            }
        }
    }

    /** An array of listeners a topic, for those who bring no routing. */
    private record Routes(Listener[][] byTopic) implements Consumer<Payload> {
        static Routes of(List<? extends Listener> listeners) {
            return new Routes(IntStream.range(0, Game.NAMES.length)
                    .mapToObj(topic -> listeners.stream()
                            .filter(listener -> listener.topics().contains(topic))
                            .toArray(Listener[]::new))
                    .toArray(Listener[][]::new));
        }

        @Override
        public void accept(Payload message) {
            for (Listener listener : byTopic[message.topic]) {
                listener.onMessage(message);
            }
        }
    }

    private record JcTools(MessagePassingQueue.Consumer<Payload> routes, MpscArrayQueue<Payload> queue)
            implements FrameBus {
        JcTools(MessagePassingQueue.Consumer<Payload> routes) {
            this(routes, new MpscArrayQueue<>(Workload.CAPACITY));
        }

        @Override
        public void post(int topic, int entity) {
            Payload message = new Payload();
            message.fill(topic, entity);
            queue.add(message);
        }

        @Override
        public void drain() {
            queue.drain(routes);
        }
    }
}
