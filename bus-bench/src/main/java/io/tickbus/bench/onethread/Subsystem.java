package io.tickbus.bench.onethread;

import com.badlogic.gdx.ai.msg.MessageDispatcher;
import com.badlogic.gdx.ai.msg.Telegraph;
import io.tickbus.Scope;
import io.tickbus.bench.Checksum;
import io.tickbus.bench.Payload;

/** The base of the subsystems in {@link Game}. Each has a checksum of its own, so a misrouted message shows. */
public abstract class Subsystem implements Listener, Telegraph {
    long sum;

    abstract void subscribe(Scope scope);

    abstract void subscribeToRecords(Scope scope);

    final void listenTo(MessageDispatcher dispatcher) {
        topics().forEach(topic -> dispatcher.addListener(this, topic));
    }

    final void add(Payload message) {
        add(message.entity, message.x, message.y, message.z);
    }

    final void add(long entity, float x, float y, float z) {
        sum += Checksum.of(entity, x, y, z);
    }
}
