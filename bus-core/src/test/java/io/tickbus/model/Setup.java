package io.tickbus.model;

/** The settings of a bus under test. */
record Setup(int capacity, int batchSize, boolean onError, boolean profiling) {}
