package io.tickbus.examples;

import io.tickbus.Bus;
import io.tickbus.BusNode;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Publisher;
import io.tickbus.Topic;
import picocli.CommandLine.Command;

@Command(name = "hello", description = "The classic component bus: two nodes, one inbox, 50 frames.")
final class Hello implements Runnable {
    static final Topic<Void> HI = Topic.named("Hi!");

    static class Listener extends BusNode {
        Listener(Publisher bus) {
            super(bus);
        }

        @Override
        protected void onNotify(Message<?> message) {
            System.out.println("I received: " + message.topic().name());
        }
    }

    static final class Greeter extends Listener {
        Greeter(Publisher bus) {
            super(bus);
        }

        @Override
        public void update() {
            send(HI);
        }
    }

    @Override
    public void run() {
        try (Bus bus = Bus.create()) {
            Inbox inbox = bus.openInbox("main");
            BusNode listener = new Listener(bus);
            BusNode greeter = new Greeter(bus);
            listener.attach(inbox);
            greeter.attach(inbox);

            for (int frame = 0; frame < 50; frame++) {
                listener.update();
                greeter.update();
                inbox.drain();
            }
        }
    }
}
