package io.tickbus.races;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Subscription;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** An inbox that tells what each drain delivered, as the messages' numbers side by side, with "!" for a torn one. */
final class Tap {
    static final String NOTHING = "-";

    private final Inbox inbox;
    private final StringBuilder heard = new StringBuilder();

    Tap(Bus bus, String name) {
        this(bus.openInbox(name));
    }

    Tap(Inbox inbox) {
        this.inbox = inbox;
    }

    static Tap listening(Bus bus, String name) {
        return listening(bus.openInbox(name));
    }

    static Tap listening(Inbox inbox) {
        Tap tap = new Tap(inbox);
        tap.subscribe();
        return tap;
    }

    Subscription subscribe() {
        return inbox.subscribe(Numbered.TOPIC, message -> heard.append(text(message)));
    }

    void subscribeRetained() {
        inbox.subscribeRetained(Numbered.TOPIC, message -> heard.append(text(message)));
    }

    /** Tells the values that the bus retains. */
    static String retained(Bus bus) {
        return bus.retained(Numbered.TOPIC).stream().map(Tap::text).collect(Collectors.joining());
    }

    private static String text(Message<Numbered> message) {
        long number = Numbered.read(message);
        return number == Numbered.TORN ? "!" : Long.toString(number);
    }

    Inbox inbox() {
        return inbox;
    }

    long backlog() {
        return inbox.backlog();
    }

    /** Settles the bus with this inbox, and then another, as those to drain. */
    String settle(Bus bus, Inbox other) {
        try {
            return bus.settle(1, TimeUnit.HOURS, inbox, other) ? takeHeard() : "unsettled";
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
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
