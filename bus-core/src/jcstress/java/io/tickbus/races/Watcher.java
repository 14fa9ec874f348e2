package io.tickbus.races;

/** Drains as fast as it can while another actor posts, so that it looks at the slot while that is being written. */
final class Watcher {
    private final StartLine line = new StartLine();
    private volatile boolean posted;

    void post(Runnable posting) {
        line.meet();
        try {
            posting.run();
        } finally {
            posted = true;
        }
    }

    /** Returns what the first drain that delivered anything did deliver. */
    String watch(Tap tap) {
        line.meet();
        while (!posted) {
            String heard = tap.drain();
            if (!heard.equals(Tap.NOTHING)) {
                return heard;
            }
        }
        return tap.drain();
    }
}
