package io.tickbus.platform;

/** What a JDK has and Android does not. */
enum Lack {
    HIDDEN_CLASSES,
    /** An app holds dex code, so a class's bytes cannot be read as a resource. */
    CLASS_FILES,
    SYSTEM_LOGGER,
    FLIGHT_RECORDER,
    SEALED_TYPES
}
