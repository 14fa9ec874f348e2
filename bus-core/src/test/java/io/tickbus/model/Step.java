package io.tickbus.model;

import java.util.List;

/**
 * One instruction of a random program.
 *
 * @param pick chooses among the inboxes, scopes, subscriptions, timelines or timers made so far, the newest first
 * @param note the message to send, or the topic and target to subscribe to
 * @param amount a count, limit, priority or number of ticks
 * @param reaction what a handler that this step subscribes does when it is called
 */
record Step(Verb verb, int pick, Note note, int amount, List<Step> reaction) {
    enum Verb {
        POST,
        BURST,
        BATCH,
        RUN,
        FLUSH,
        TRY_POST,
        TRY_BATCH,
        TRY_FLUSH,
        STRETCH,
        DRAIN,
        DRAIN_SOME,
        SUBSCRIBE,
        SUBSCRIBE_ALL,
        AFTER_DRAIN,
        UNSUBSCRIBE,
        OPEN_INBOX,
        CLOSE_INBOX,
        NEW_SCOPE,
        NEW_PRIORITY,
        CLOSE_SCOPE,
        DISABLE,
        ENABLE,
        POST_AFTER,
        POST_EVERY,
        VOLLEY,
        ADVANCE,
        CANCEL,
        CANCEL_TARGET,
        NEW_TIMELINE,
        CLOSE_TIMELINE,
        CLOSE_BUS,
        DISPATCH,
        RETAIN,
        RETAIN_IN_BATCH,
        RETAIN_LATER,
        FORGET,
        SUBSCRIBE_RETAINED,
        SUBSCRIBE_FORGETS,
        SUBSCRIBE_UNHEARD,
        NEXT,
        CANCEL_NEXT,
        PAUSE,
        RESUME,
        NEW_SCOPE_FROM_NOW,
        OPEN_ONLY,
        OPEN_AFTER,
        SETTLE,
        SETTLE_AT_ONCE,
        ADVANCE_IN_STEP,
        POST_FIRST_AND_EVERY,
        SAVE_AND_LOAD,
        OWN,
        DISOWN,
        LOOK,
        BACKLOG,
        CONSUME,
        THROW
    }

    @Override
    public String toString() {
        return verb + "(" + pick + ", " + amount + ", " + note + ")" + (reaction.isEmpty() ? "" : reaction);
    }
}
