package io.tickbus.internal.scope;

import static io.tickbus.harness.Waits.assertCollected;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DisownTest extends BusFixture {
    /** All are equal, as two sounds of one file might be. */
    private record Sound(List<Object> closed) implements AutoCloseable {
        @Override
        public void close() {
            closed.add(System.identityHashCode(this));
        }
    }

    @OnInboxAndWorker
    void thatVeryObjectIsLeftOpenAndTheOthersAreClosed(Kind kind) {
        Scope level = open(kind).scope().newScope();
        Sound first = level.own(new Sound(heard));
        Sound disowned = level.own(new Sound(heard));
        Sound last = level.own(new Sound(heard));

        level.disown(disowned);
        level.disown(disowned);
        level.disown(new Sound(heard));
        level.newScope().disown(first);
        level.close();
        level.disown(last);

        assertThat(heard).containsExactly(System.identityHashCode(last), System.identityHashCode(first));
    }

    @Test
    void timelineCanMoveFromOneLevelToTheNext() {
        Inbox game = bus.openInbox("game");
        Scope old = game.newScope();
        Scope next = game.newScope();
        Timeline time = next.own(old.own(bus.newTimeline()));
        draft(0).postAfter(time, 1);

        old.disown(time);
        old.close();
        assertThat(time.pending()).isEqualTo(1);
        next.close();

        assertThat(time.pending()).isZero();
    }

    @Test
    void scopeLetsGoOfWhatItDisowns() {
        Inbox game = bus.openInbox("game");
        WeakReference<Sound> sound = new WeakReference<>(game.own(new Sound(heard)));
        game.own(new Sound(heard));

        game.disown(sound.get());

        assertCollected(Map.of("sound", sound));
    }
}
