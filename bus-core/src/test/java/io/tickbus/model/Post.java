package io.tickbus.model;

/** A message, and what it does to the retained values. A forget has only a topic and a target. */
record Post(Note note, Mark mark) {
    enum Mark {
        PLAIN,
        RETAIN,
        FORGET
    }

    /** Returns what a handler reads. */
    Note heard() {
        return mark == Mark.FORGET ? new Note(note.topic(), note.target(), 0, null) : note;
    }
}
