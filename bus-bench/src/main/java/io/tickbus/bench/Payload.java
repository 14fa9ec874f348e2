package io.tickbus.bench;

/**
 * A message as the peers carry it: an entity ID and three floats. The floats follow from the ID, so a poster spends next
 * to nothing on making them up.
 */
public class Payload {
    public int topic;
    public long entity;
    public float x;
    public float y;
    public float z;

    public static float x(int entity) {
        return (float) entity;
    }

    public static float y(int entity) {
        return x(entity) + 0.5f;
    }

    public static float z(int entity) {
        return -x(entity);
    }

    public final void fill(int topic, int entity) {
        this.topic = topic;
        this.entity = entity;
        x = x(entity);
        y = y(entity);
        z = z(entity);
    }
}
