package io.tickbus.shipping;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.tickbus.Bus;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.aeron.Bridge;
import java.util.concurrent.Future;

/**
 * Sends a message from one bus to another, through shared memory unless it is given an address. {@code .ci/adoption} runs
 * it as a stranger's project, and shrinks it.
 */
public final class Bridged {
    record Chat(String text) {
        static final Topic<Chat> TOPIC = Topic.of("shipped.chat", Chat.class);
    }

    private Bridged() {}

    public static void main(String[] args) throws Exception {
        String address = args.length > 0
                ? args[0]
                : "ipc:shipped-" + ProcessHandle.current().pid();
        try (Bus here = Bus.create();
                Bus there = Bus.create();
                Bridge server = Bridge.of(there, "server").receive(Chat.TOPIC).listen(address);
                Bridge client = Bridge.of(here, "ada").send(Chat.TOPIC).connect(address)) {
            Future<Message<Chat>> heard = there.startWorker("chat").next(Chat.TOPIC);
            if (!client.awaitPeers(1, 60, SECONDS) || !server.awaitPeers(1, 60, SECONDS)) {
                throw new IllegalStateException("the bridges did not meet");
            }
            here.post(Chat.TOPIC, new Chat("hello"));
            Message<Chat> message = heard.get(60, SECONDS);
            System.out.println(message.origin() + " says " + message.value().text());
        }
    }
}
