package io.tickbus.manual;

import io.tickbus.*;

public class Game {
    interface Damage { // a message, declared once
        Topic<Damage> TOPIC = Topic.named("player.damage");
        FloatField<Damage> AMOUNT = TOPIC.floatField("amount");
    }

    static final long PLAYER = 7;
    static float health = 100;

    public static void main(String[] args) {
        try (Bus bus = Bus.create()) {
            Inbox main = bus.openInbox("main"); // delivers when the loop drains it
            Worker audio = bus.startWorker("audio"); // delivers on a thread of its own
            main.subscribe(Damage.TOPIC, PLAYER, m -> health -= m.get(Damage.AMOUNT));
            audio.subscribe(Damage.TOPIC, m -> System.out.println("Ouch!"));

            while (health > 0) {
                bus.begin(Damage.TOPIC).to(PLAYER).set(Damage.AMOUNT, 40f).post(); // from any thread
                main.drain();
            }
        }
        System.out.println("Game over");
    }
}
