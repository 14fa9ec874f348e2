package io.tickbus.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** A timeline as a list of timers in the order in which they were scheduled. */
final class ReferenceClock implements Subject.Clock {
    private final ReferenceBus bus;
    private final List<PlainAlarm> alarms = new ArrayList<>();
    private long now;
    private boolean closed;

    ReferenceClock(ReferenceBus bus) {
        this.bus = bus;
    }

    @Override
    public Subject.Alarm schedule(Note note, long ticks, boolean repeating) {
        ReferenceBus.require(!closed && !bus.isClosed());
        PlainAlarm alarm = new PlainAlarm(note, now + ticks, repeating ? ticks : 0);
        alarms.add(alarm);
        return alarm;
    }

    @Override
    public void advance(long ticks) {
        ReferenceBus.require(!closed);
        now += ticks;
        while (alarms.stream().anyMatch(alarm -> alarm.deadline <= now)) {
            PlainAlarm first = Collections.min(alarms, Comparator.comparingLong(alarm -> alarm.deadline));
            bus.post(first.note, Subject.Via.POST);
            first.deadline += first.period;
            if (first.period == 0) {
                alarms.remove(first);
            }
        }
    }

    @Override
    public int cancelTarget(long target) {
        int before = alarms.size();
        alarms.removeIf(alarm -> Objects.equals(alarm.note.target(), target));
        return before - alarms.size();
    }

    @Override
    public int pending() {
        return alarms.size();
    }

    @Override
    public void close() {
        closed = true;
        alarms.clear();
    }

    private final class PlainAlarm implements Subject.Alarm {
        final Note note;
        final long period;
        long deadline;

        PlainAlarm(Note note, long deadline, long period) {
            this.note = note;
            this.deadline = deadline;
            this.period = period;
        }

        @Override
        public boolean cancel() {
            return alarms.remove(this);
        }

        @Override
        public long remaining() {
            return alarms.contains(this) ? Math.max(0, deadline - now) : -1;
        }
    }
}
