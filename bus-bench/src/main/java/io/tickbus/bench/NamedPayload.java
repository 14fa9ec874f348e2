package io.tickbus.bench;

/** The message of the naive bus, which receivers tell apart by its name. */
public final class NamedPayload extends Payload {
    public final String name;

    public NamedPayload(String name, int entity) {
        this.name = name;
        fill(0, entity);
    }
}
