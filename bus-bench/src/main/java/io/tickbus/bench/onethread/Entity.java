package io.tickbus.bench.onethread;

import com.badlogic.gdx.ai.msg.Telegram;
import com.badlogic.gdx.ai.msg.Telegraph;
import io.tickbus.Message;
import io.tickbus.Subscription;
import io.tickbus.bench.Checksum;
import io.tickbus.bench.Hit;
import io.tickbus.bench.Payload;
import org.jspecify.annotations.Nullable;

/** Adds its own ID to what it reads, so a message that reaches the wrong entity shows. */
final class Entity implements Telegraph {
    final int id;
    long sum;

    @Nullable
    Subscription subscription;

    Entity(int id) {
        this.id = id;
    }

    static long expected(int id) {
        return id + Checksum.expected(id);
    }

    void onHit(Message<Hit> hit) {
        sum += id + Checksum.of(hit.target(), hit.get(Hit.X), hit.get(Hit.Y), hit.get(Hit.Z));
    }

    void onPayload(Payload hit) {
        sum += id + Checksum.of(hit.entity, hit.x, hit.y, hit.z);
    }

    @Override
    public boolean handleMessage(Telegram telegram) {
        onPayload((Payload) telegram.extraInfo);
        return true;
    }
}
