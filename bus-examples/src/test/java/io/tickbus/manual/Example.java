package io.tickbus.manual;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** What the manual's examples take as given. */
@Timeout(60)
abstract class Example {
    static final long PLAYER = 7;
    static final long ORC = 8;

    final Bus bus = Bus.create();
    final Inbox main = bus.openInbox("main");
    final List<String> log = new ArrayList<>();

    void log(String line) {
        log.add(line);
    }

    @AfterEach
    void closeBus() {
        bus.close();
    }
}
