package io.tickbus.races;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Message;
import io.tickbus.Scope;
import java.util.ArrayList;
import java.util.List;

/** Stages that each check every message, and that the stage before has finished with it. */
final class Pipeline {
    private final List<Run> runs = new ArrayList<>();
    private final int senders;

    Pipeline(int senders) {
        this.senders = senders;
    }

    /** Adds a stage, whose inbox or worker must come after that of the last. Their runs share nothing but plain fields. */
    <S extends Scope> S add(S stage) {
        Run run = Run.fromTheStart(senders);
        if (!runs.isEmpty()) {
            Run upstream = runs.get(runs.size() - 1);
            stage.subscribe(Numbered.TOPIC, message -> checkBehind(upstream, message));
        }
        stage.subscribe(Numbered.TOPIC, run);
        runs.add(run);
        return stage;
    }

    private static void checkBehind(Run upstream, Message<Numbered> message) {
        if (upstream.due((int) message.target()) <= Numbered.read(message)) {
            throw new AssertionError(message + " overtook its upstream");
        }
    }

    /** Checks, once all is quiet, that every stage got this many messages, and in the same order. */
    void checkEachGot(long total) {
        assertThat(runs).map(Run::count).as("messages that each stage got").containsOnly(total);
        assertThat(runs).map(Run::orderHash).as("each stage's order").containsOnly(orderHash());
    }

    long orderHash() {
        return runs.get(0).orderHash();
    }
}
