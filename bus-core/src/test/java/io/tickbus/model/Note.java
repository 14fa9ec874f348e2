package io.tickbus.model;

import org.jspecify.annotations.Nullable;

/** A message as a plain value. A number of 0 and a null text stand for fields that are left unset. */
record Note(
        int topic,
        @Nullable Long target,
        int number,
        @Nullable String text) {
    static final int TOPICS = 3;

    Note withNumber(int newNumber) {
        return new Note(topic, target, newNumber, text);
    }
}
