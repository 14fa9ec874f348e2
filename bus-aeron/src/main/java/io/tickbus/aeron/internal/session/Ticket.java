package io.tickbus.aeron.internal.session;

/** What a connector shows to get in. It is a secret, so whatever prints a record that holds it prints none of it. */
public record Ticket(String text) {
    public static final Ticket NONE = new Ticket("");
    public static final int MAX_LENGTH = 8192;

    @Override
    public String toString() {
        return "(a ticket)";
    }
}
