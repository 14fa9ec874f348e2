package io.tickbus.bench.onethread;

import com.badlogic.gdx.ai.msg.MessageDispatcher;
import com.badlogic.gdx.ai.msg.Telegram;
import com.badlogic.gdx.ai.msg.Telegraph;
import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Subscription;
import io.tickbus.bench.Checksum;
import io.tickbus.bench.Hit;
import io.tickbus.bench.Payload;
import io.tickbus.bench.Workload;
import java.util.List;
import java.util.stream.IntStream;

/** A contender in {@link GameFrame}, with everything that listens there. */
abstract class Stage implements FrameBus {
    static final int RARE_TOPICS = 3;
    static final int ENTITIES = 1000;
    static final int VISITED_TOPIC = 0;

    final List<Subsystem> subsystems = Game.newSubsystems();
    final Entity[] entities = IntStream.range(0, ENTITIES).mapToObj(Entity::new).toArray(Entity[]::new);
    final long[] rare = new long[RARE_TOPICS];
    long visited;
    long logged;

    /** Ends one subscription to {@link #VISITED_TOPIC}, and makes another with a new handler. */
    abstract void replaceVisitor();

    abstract void postRare(int topic, int entity);

    abstract void postToEntity(int entity);

    static Stage open(String contender, boolean logger) {
        return switch (contender) {
            case "tickbus" -> new Tickbus(Bus.create(), logger);
            case "tickbus-plain" -> new Tickbus(Workload.plainBus(), logger);
            case "gdx-ai" -> new GdxAi(logger);
            default -> throw Workload.unknown("contender", contender);
        };
    }

    private static final class Tickbus extends Stage {
        private static final Kind<?>[] RARE = {Kind.named("rare.0"), Kind.named("rare.1"), Kind.named("rare.2")};

        private final Bus bus;
        private final Inbox main;
        private final Inbox[] others = new Inbox[RARE_TOPICS];
        private Subscription visitor;

        Tickbus(Bus bus, boolean logger) {
            this.bus = bus;
            main = bus.openInbox("main");
            subsystems.forEach(subsystem -> subsystem.subscribe(main));
            for (Entity entity : entities) {
                main.subscribe(Hit.TOPIC, entity.id, entity::onHit);
            }
            for (int i = 0; i < RARE_TOPICS; i++) {
                others[i] = openRare(i, RARE[i]);
            }
            if (logger) {
                main.subscribeAll(m -> logged += m.target());
            }
            visitor = visit(Game.KINDS[VISITED_TOPIC]);
        }

        private <T> Inbox openRare(int index, Kind<T> kind) {
            Inbox inbox = bus.openInbox("rare" + index);
            inbox.subscribe(kind.topic(), m -> rare[index] += kind.checksum(m));
            return inbox;
        }

        private <T> Subscription visit(Kind<T> kind) {
            return main.subscribe(kind.topic(), m -> visited += kind.checksum(m));
        }

        @Override
        void replaceVisitor() {
            visitor.close();
            visitor = visit(Game.KINDS[VISITED_TOPIC]);
        }

        @Override
        public void post(int topic, int entity) {
            Game.KINDS[topic].draft(bus, entity).post();
        }

        @Override
        void postRare(int topic, int entity) {
            RARE[topic].draft(bus, entity).post();
        }

        @Override
        void postToEntity(int entity) {
            Hit.draft(bus, entity).post();
        }

        @Override
        public void drain() {
            main.drain();
            for (Inbox inbox : others) {
                inbox.drain();
            }
        }
    }

    /** gdx-ai has no inboxes, so one dispatcher serves all. Its logger listens to each code in turn. */
    private static final class GdxAi extends Stage {
        private static final int FIRST_RARE = Game.NAMES.length;
        private static final int HIT = FIRST_RARE + RARE_TOPICS;

        private final MessageDispatcher dispatcher = new MessageDispatcher();
        private final Payload payload = new Payload();
        private final boolean logger;
        private Telegraph visitor = this::visit;

        GdxAi(boolean logger) {
            this.logger = logger;
            subsystems.forEach(subsystem -> subsystem.listenTo(dispatcher));
            dispatcher.addListeners(
                    this::onRare, IntStream.range(FIRST_RARE, HIT).toArray());
            if (logger) {
                dispatcher.addListeners(this::log, IntStream.range(0, HIT).toArray());
            }
            dispatcher.addListener(visitor, VISITED_TOPIC);
        }

        @Override
        void replaceVisitor() {
            dispatcher.removeListener(visitor, VISITED_TOPIC);
            visitor = this::visit;
            dispatcher.addListener(visitor, VISITED_TOPIC);
        }

        @Override
        public void post(int topic, int entity) {
            payload.fill(topic, entity);
            dispatcher.dispatchMessage(topic, payload);
        }

        @Override
        void postRare(int topic, int entity) {
            post(FIRST_RARE + topic, entity);
        }

        /** Listeners miss a telegram that has a receiver, so the sender logs it. */
        @Override
        void postToEntity(int entity) {
            payload.fill(HIT, entity);
            dispatcher.dispatchMessage(null, entities[entity], HIT, payload);
            logged += logger ? entity : 0;
        }

        private boolean visit(Telegram telegram) {
            visited += checksum(telegram);
            return true;
        }

        private boolean onRare(Telegram telegram) {
            rare[telegram.message - FIRST_RARE] += checksum(telegram);
            return true;
        }

        private boolean log(Telegram telegram) {
            logged += ((Payload) telegram.extraInfo).entity;
            return true;
        }

        private static long checksum(Telegram telegram) {
            Payload read = (Payload) telegram.extraInfo;
            return Checksum.of(read.entity, read.x, read.y, read.z);
        }
    }
}
