package io.tickbus.model;

/** A message, and what it does to the retained values. A forget has only a topic and a target. */
record Post(Note note, Mark mark) {
    enum Mark {
        PLAIN,
        RETAIN,
        FORGET
    }
}
