package io.tickbus.examples.arena.game;

import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.examples.arena.game.Messages.Died;
import io.tickbus.examples.arena.game.Messages.Hurt;
import io.tickbus.examples.arena.game.Messages.Spawned;
import io.tickbus.examples.arena.game.Messages.Tick;

/** Plays a tone for what the player does and suffers, and mixes them at each tick. Runs on a worker. */
final class Audio {
    /** A sine that glides from one pitch to another while it fades. */
    private static final class Tone {
        final short[] samples;
        int played;

        Tone(double fromHertz, double toHertz, double seconds, double volume) {
            samples = new short[(int) (seconds * Speaker.SAMPLE_RATE)];
            played = samples.length;
            double phase = 0;
            for (int i = 0; i < samples.length; i++) {
                double progress = (double) i / samples.length;
                phase += 2 * Math.PI * (fromHertz + (toHertz - fromHertz) * progress) / Speaker.SAMPLE_RATE;
                double envelope = Math.min(1, i / 200.0) * (1 - progress) * (1 - progress);
                samples[i] = (short) (Math.sin(phase) * envelope * volume * Short.MAX_VALUE);
            }
        }

        /** A tone that is sounding plays on, since cutting it short would click. */
        void start() {
            if (played == samples.length) {
                played = 0;
            }
        }

        int next() {
            return played < samples.length ? samples[played++] : 0;
        }
    }

    // The volumes add up to less than one, so the mix cannot clip.
    private final Tone shot = new Tone(880, 440, 0.06, 0.07);
    private final Tone kill = new Tone(660, 1320, 0.09, 0.1);
    private final Tone hurt = new Tone(180, 110, 0.14, 0.25);
    private final Tone death = new Tone(330, 40, 0.9, 0.4);
    private final byte[] mix = new byte[8192];
    private final Speaker speaker;

    Audio(Speaker speaker) {
        this.speaker = speaker;
    }

    void attach(Scope scope) {
        scope.subscribe(Spawned.TOPIC, m -> {
            if (World.kindOf(World.entityOf(m)) == Kind.BULLET) {
                shot.start();
            }
        });
        scope.subscribe(Hurt.TOPIC, World.PLAYER, m -> hurt.start());
        scope.subscribe(Died.TOPIC, this::onDied);
        scope.subscribe(Tick.TOPIC, m -> feedSpeaker());
    }

    private void onDied(Message<Died> m) {
        Kind kind = World.kindOf(World.entityOf(m));
        if (kind == Kind.PLAYER) {
            death.start();
        } else if (kind.isDrone() && m.get(Died.BY) == World.PLAYER) {
            kill.start();
        }
    }

    private void feedSpeaker() {
        int length = Math.min(speaker.room(), mix.length) & ~1;
        for (int i = 0; i < length; i += 2) {
            int sample = shot.next() + kill.next() + hurt.next() + death.next();
            mix[i] = (byte) sample;
            mix[i + 1] = (byte) (sample >> 8);
        }
        speaker.write(mix, length);
    }
}
