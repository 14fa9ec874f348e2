package io.tickbus.model;

/** The settings of a bus under test. */
record Setup(int capacity, int batchSize, boolean onError, boolean profiling, boolean tracing, boolean worker) {
    /** Makes the first inbox a worker, whose failures no drain could throw. */
    Setup withWorker() {
        return new Setup(capacity, batchSize, true, profiling, tracing, true);
    }
}
