package io.tickbus.examples;

import io.tickbus.AnyHandler;
import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.IntField;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Topic;
import io.tickbus.examples.meter.AllocationMeter;
import picocli.CommandLine.Command;

@Command(name = "objects", description = "A messenger for each game object, and what one costs in memory.")
final class GameObjects implements Runnable {
    static final Topic<Void> OPENED = Topic.named("object.opened");

    interface Hit {
        Topic<Hit> TOPIC = Topic.named("object.hit");
        IntField<Hit> FORCE = TOPIC.intField("force");
    }

    /** An object's messenger is no more than its ID on the shared bus. */
    record GameObject(long id, Scope scope) {
        /** The component hears this object's messages until the subscription is closed. */
        Subscription register(AnyHandler component) {
            return scope.subscribeAll(id, component);
        }
    }

    record Armour(String owner) implements AnyHandler {
        @Override
        public void onMessage(Message<?> m) {
            if (m.is(Hit.TOPIC)) {
                System.out.println(
                        owner + " armour: dented by " + m.as(Hit.TOPIC).get(Hit.FORCE));
            }
        }
    }

    record Hinge(String owner) implements AnyHandler {
        @Override
        public void onMessage(Message<?> m) {
            if (m.is(OPENED)) {
                System.out.println(owner + " hinge: creaks");
            }
        }
    }

    @Override
    public void run() {
        try (Bus bus = Bus.create()) {
            Inbox inbox = bus.openInbox("main");
            GameObject door = new GameObject(1, inbox);
            GameObject chest = new GameObject(2, inbox);
            Subscription doorArmour = door.register(new Armour("door"));
            door.register(new Hinge("door"));
            chest.register(new Armour("chest"));

            bus.begin(Hit.TOPIC).to(door.id()).set(Hit.FORCE, 5).post();
            bus.begin(OPENED).to(door.id()).post();
            inbox.drain();

            doorArmour.close();
            System.out.println("door armour: unregistered");
            bus.begin(Hit.TOPIC).to(door.id()).set(Hit.FORCE, 7).post();
            bus.begin(Hit.TOPIC).to(chest.id()).set(Hit.FORCE, 9).post();
            inbox.drain();
        }
        bytesPerObject(); // the first run also pays for loading classes
        for (int types : new int[] {10, 10_000}) {
            for (int type = Topic.all().size(); type < types; type++) {
                Topic.named("object.type" + type);
            }
            System.out.println(
                    Topic.all().size() + " message types: " + bytesPerObject() + " bytes per object, garbage included");
        }
    }

    /** All that is allocated to make an object with one component and deliver a message to it. */
    private static long bytesPerObject() {
        GameObject[] objects = new GameObject[20_000];
        try (Bus bus = Bus.create()) {
            Inbox inbox = bus.openInbox("main");
            AllocationMeter meter = new AllocationMeter(Thread.currentThread());
            long before = meter.bytes();
            for (int id = 0; id < objects.length; id++) {
                objects[id] = new GameObject(id, inbox);
                objects[id].register(new Armour("crate"));
                bus.begin(OPENED).to(id).post();
                inbox.drain();
            }
            return (meter.bytes() - before) / objects.length;
        }
    }
}
