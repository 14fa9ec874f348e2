package io.tickbus.examples.arena.game;

import io.tickbus.examples.arena.game.Messages.Speed;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Saves a value and returns it, or loads one and returns that. So a subsystem lists its state once, as in
 * {@code health = memory.keep(health)}, and its saving and loading cannot disagree.
 */
@FunctionalInterface
public interface Memory {
    int keep(int value) throws IOException;

    static Memory saving(DataOutput out) {
        return value -> {
            out.writeInt(value);
            return value;
        };
    }

    static Memory loading(DataInput in) {
        return value -> in.readInt();
    }

    default long keep(long value) throws IOException {
        return (long) keep((int) (value >> Integer.SIZE)) << Integer.SIZE | Integer.toUnsignedLong(keep((int) value));
    }

    default float keep(float value) throws IOException {
        return Float.intBitsToFloat(keep(Float.floatToRawIntBits(value)));
    }

    default boolean keep(boolean value) throws IOException {
        return keep(value ? 1 : 0) != 0;
    }

    default String keep(String value) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int at = 0, length = keep(value.length()); at < length; at++) {
            text.append((char) keep(at < value.length() ? value.charAt(at) : 0));
        }
        return text.toString();
    }

    default Speed keep(Speed value) throws IOException {
        return Speed.valueOf(keep(value.name()));
    }
}
