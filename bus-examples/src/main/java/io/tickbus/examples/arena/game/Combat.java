package io.tickbus.examples.arena.game;

import io.tickbus.Message;
import io.tickbus.Publisher;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.examples.arena.game.Messages.Cause;
import io.tickbus.examples.arena.game.Messages.Contact;
import io.tickbus.examples.arena.game.Messages.Damage;
import io.tickbus.examples.arena.game.Messages.Died;

/** The rules that turn a contact into damage. */
record Combat(Publisher bus, Timeline timeline) {
    private static final float SHOT_DAMAGE = 20;
    private static final float RAM_DAMAGE = 2;

    void attach(Scope scope) {
        scope.subscribe(Contact.TOPIC, this::onContact);
    }

    private void onContact(Message<Contact> m) {
        int entity = World.entityOf(m);
        int other = m.get(Contact.OTHER);
        if (World.kindOf(entity) == Kind.BULLET) {
            damage(other, SHOT_DAMAGE, Cause.SHOT, World.PLAYER);
            timeline.cancelTarget(entity);
            bus.begin(Died.TOPIC).to(entity).post();
        } else {
            ram(entity, other);
            ram(other, entity);
        }
    }

    private void ram(int victim, int by) {
        float amount = by == World.PLAYER ? SHOT_DAMAGE : RAM_DAMAGE;
        damage(victim, amount, World.kindOf(by) == Kind.EMBER ? Cause.FIRE : Cause.RAM, by);
    }

    private void damage(int victim, float amount, Cause cause, int by) {
        bus.begin(Damage.TOPIC)
                .to(victim)
                .set(Damage.AMOUNT, amount)
                .set(Damage.CAUSE, cause)
                .set(Damage.BY, by)
                .post();
    }
}
