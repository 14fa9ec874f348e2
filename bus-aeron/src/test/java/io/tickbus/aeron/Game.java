package io.tickbus.aeron;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Message;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * A loop that posts a number each frame, and tells what it hears of one peer: {@code JOINED}, then {@code level N} for
 * the retained value, {@code running} after 20 numbers in a row, and {@code LEFT}. Anything else is a {@code FAULT}.
 */
final class Game implements AutoCloseable {
    final AtomicLong frames = new AtomicLong();

    private final Consumer<String> tell;
    private final Bus bus;
    private final Inbox inbox;
    private final Bridge bridge;
    private final Thread loop = new Thread(this::play, "game");
    private volatile boolean closed;
    private boolean joined;
    private boolean hasLevel;
    private long last;
    private long run;

    Game(boolean listens, String address, int level, Duration peerTimeout, Consumer<String> tell) {
        this.tell = tell;
        bus = Bus.builder().onError(failure -> tell.accept("FAULT " + failure)).build();
        inbox = bus.openInbox("game");
        inbox.subscribeAll(this::hear);
        Level.retain(bus, listens ? 1 : 2, level);
        Bridge.Builder settings = Bridge.of(bus, listens ? "server" : "ada")
                .send(Level.TOPIC, Numbered.TOPIC)
                .receive(Level.TOPIC, Numbered.TOPIC)
                .peerTimeout(peerTimeout);
        bridge = listens ? settings.listen(address) : settings.connect(address);
        loop.setUncaughtExceptionHandler((thread, failure) -> tell.accept("FAULT " + failure));
        loop.start();
    }

    public static void main(String[] arguments) throws Exception {
        boolean listens = Boolean.parseBoolean(arguments[0]);
        int level = Integer.parseInt(arguments[2]);
        Game game = new Game(listens, arguments[1], level, Duration.parse(arguments[3]), System.out::println);
        Child.awaitParentsEnd();
        game.close();
    }

    private void play() {
        while (!closed) {
            bus.begin(Numbered.TOPIC).set(Numbered.N, frames.getAndIncrement()).post();
            inbox.drain();
            LockSupport.parkNanos(2_000_000);
        }
    }

    private void hear(Message<?> message) {
        if (message.is(Bridge.EVENTS)) {
            PeerEvent event = message.as(Bridge.EVENTS).value();
            joined = event.kind() == PeerEvent.Kind.JOINED;
            hasLevel = false;
            run = 0;
            tell.accept(event.kind().name());
        } else if (message.origin() == null) {
            return;
        } else if (joined && !hasLevel && message.is(Level.TOPIC)) {
            hasLevel = true;
            tell.accept("level " + message.as(Level.TOPIC).get(Level.VALUE));
        } else if (hasLevel && message.is(Numbered.TOPIC)) {
            long n = message.as(Numbered.TOPIC).get(Numbered.N);
            if (run > 0 && n != last + 1) {
                tell.accept("FAULT " + n + " follows " + last);
            }
            last = n;
            if (++run == 20) {
                tell.accept("running");
            }
        } else {
            tell.accept("FAULT " + message + " is out of place");
        }
    }

    @Override
    public void close() throws InterruptedException {
        closed = true;
        loop.join();
        bridge.close();
        bus.close();
    }
}
