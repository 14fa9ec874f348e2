package io.tickbus.examples.arena.game;

import io.tickbus.Inbox;
import io.tickbus.Publisher;
import io.tickbus.Topic;
import io.tickbus.examples.arena.game.Messages.Cause;
import org.jspecify.annotations.Nullable;

/**
 * The question of how much damage gets through. Its handlers change the amount, or consume it to stop the blow. It is
 * dispatched and not posted, so one object serves every blow.
 */
final class Blow {
    static final Topic<Blow> TOPIC = Topic.of("combat.blow", Blow.class);

    float amount;

    @Nullable
    Cause cause;

    private final Publisher bus;
    private final Inbox rules;

    Blow(Publisher bus, Inbox rules) {
        this.bus = bus;
        this.rules = rules;
    }

    float reaching(int victim, float amount, @Nullable Cause cause) {
        this.amount = amount;
        this.cause = cause;
        boolean stopped = bus.begin(TOPIC).to(victim).value(this).dispatch(rules);
        return stopped ? 0 : this.amount;
    }
}
