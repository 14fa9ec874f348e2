package io.tickbus.harness;

import com.lmax.disruptor.InsufficientCapacityException;
import com.lmax.disruptor.RingBuffer;
import io.tickbus.Bus;
import java.lang.reflect.Field;
import java.util.List;

/**
 * A poster that was descheduled between claiming its slot and publishing it. No user code runs between the two, so this
 * claims a slot itself and leaves it empty.
 */
public final class StalledPost implements AutoCloseable {
    private final RingBuffer<?> ring;
    private final long claimed;
    private boolean published;

    public StalledPost(Bus bus) throws ReflectiveOperationException, InsufficientCapacityException {
        Object object = bus;
        for (String name : List.of("chain", "current", "buffer")) {
            object = field(object, name).get(object);
        }
        ring = (RingBuffer<?>) object;
        claimed = ring.tryNext();
    }

    public RingBuffer<?> ring() {
        return ring;
    }

    /** Publishes the slot. */
    @Override
    public void close() throws ReflectiveOperationException {
        if (!published) {
            published = true;
            Object slot = ring.get(claimed);
            field(slot, "stamp").setLong(slot, claimed);
        }
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
