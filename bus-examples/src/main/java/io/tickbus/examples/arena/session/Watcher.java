package io.tickbus.examples.arena.session;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Topic;
import io.tickbus.aeron.Bridge;
import io.tickbus.aeron.PeerEvent;
import io.tickbus.examples.arena.game.Loop;
import io.tickbus.examples.arena.game.Messages.Died;
import io.tickbus.examples.arena.game.Messages.Health;
import io.tickbus.examples.arena.game.Messages.Hurt;
import io.tickbus.examples.arena.game.Messages.LevelStarted;
import io.tickbus.examples.arena.game.Messages.Moved;
import io.tickbus.examples.arena.game.Messages.Score;
import io.tickbus.examples.arena.game.Messages.Spawned;
import io.tickbus.examples.arena.game.Messages.Status;
import io.tickbus.examples.arena.game.Messages.Tick;
import io.tickbus.examples.arena.game.Messages.Trigger;
import io.tickbus.examples.arena.ui.Ui;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import org.agrona.CloseHelper;

/** Follows a game in another process. Its bus gets the topics that the scene and the HUD draw, and it sends nothing. */
public final class Watcher implements Show, Loop {
    private final Bus bus = Bus.builder().capacity(1 << 16).profiling(true).build();
    private final Inbox inbox = bus.openInbox("watching");
    private final Ui ui = new Ui(bus);
    private final String address;
    private final int wanted;
    private final Bridge bridge;
    private boolean joined;
    private boolean gone;
    private int frames;
    private long moves;
    private int level;
    private int kills;
    private long drainNanos;

    /** It is over once it has seen {@code frames} of the game's frames. */
    public Watcher(String address, int frames) {
        this.address = address;
        wanted = frames;
        ui.attach(inbox);
        inbox.subscribe(Bridge.EVENTS, m -> onPeer(m.value()));
        inbox.subscribe(Tick.TOPIC, m -> this.frames++);
        inbox.subscribe(Moved.TOPIC, m -> moves++);
        inbox.subscribeRetained(Status.TOPIC, m -> level = m.get(Status.LEVEL));
        inbox.subscribeRetained(Score.TOPIC, m -> kills = m.get(Score.KILLS));
        // Each watcher of a game needs a name of its own.
        String name = "watcher-" + Long.toHexString(ThreadLocalRandom.current().nextLong() >>> 24);
        bridge = Bridge.of(bus, name).receive(topics()).connect(address);
    }

    static Topic<?>[] topics() {
        return new Topic<?>[] {
            Status.TOPIC,
            Score.TOPIC,
            Health.TOPIC,
            LevelStarted.TOPIC,
            Tick.TOPIC,
            Spawned.TOPIC,
            Moved.TOPIC,
            Hurt.TOPIC,
            Died.TOPIC,
            Trigger.TOPIC
        };
    }

    public boolean hasJoined() {
        return joined;
    }

    /** Tells whether the game has left or refused it, and has not joined since. */
    public boolean isGameGone() {
        return gone;
    }

    @Override
    public Bus bus() {
        return bus;
    }

    @Override
    public Inbox mainLoop() {
        return inbox;
    }

    @Override
    public List<Thread> workerThreads() {
        return List.of();
    }

    @Override
    public void frame(long realMicros) {
        long start = System.nanoTime();
        inbox.drain();
        drainNanos = System.nanoTime() - start;
    }

    @Override
    public long drainNanos() {
        return drainNanos;
    }

    @Override
    public Loop loop() {
        return this;
    }

    @Override
    public Ui ui() {
        return ui;
    }

    @Override
    public boolean isOver() {
        return frames >= wanted;
    }

    @Override
    public boolean finish() {
        if (joined) {
            System.out.printf(
                    Locale.ROOT,
                    "Watched %,d frames and %,d moves, up to level %d and %,d kills by the player%n",
                    frames,
                    moves,
                    level,
                    kills);
        } else {
            System.err.println("No game was joined on " + address + ". Start one with: arena --serve " + address);
        }
        return joined;
    }

    @Override
    public void close() {
        CloseHelper.closeAll(bridge, bus);
    }

    private void onPeer(PeerEvent event) {
        System.out.println(event);
        joined |= event.kind() == PeerEvent.Kind.JOINED;
        gone = event.kind() != PeerEvent.Kind.JOINED;
    }
}
