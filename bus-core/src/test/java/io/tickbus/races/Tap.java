package io.tickbus.races;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Subscription;

/** An inbox that tells what each drain delivered, as the messages' numbers side by side, with "!" for a torn one. */
final class Tap {
    static final String NOTHING = "-";

    private final Inbox inbox;
    private final StringBuilder heard = new StringBuilder();

    Tap(Bus bus, String name) {
        inbox = bus.openInbox(name);
    }

    static Tap listening(Bus bus, String name) {
        Tap tap = new Tap(bus, name);
        tap.subscribe();
        return tap;
    }

    Subscription subscribe() {
        return inbox.subscribe(Numbered.TOPIC, message -> note(Numbered.read(message)));
    }

    private void note(long number) {
        heard.append(number == Numbered.TORN ? "!" : Long.toString(number));
    }

    String drain(int limit) {
        inbox.drain(limit);
        return takeHeard();
    }

    String drain() {
        inbox.drain();
        return takeHeard();
    }

    private String takeHeard() {
        String numbers = heard.isEmpty() ? NOTHING : heard.toString();
        heard.setLength(0);
        return numbers;
    }

    void close() {
        inbox.close();
    }
}
