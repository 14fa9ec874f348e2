package io.tickbus.model;

import static io.tickbus.model.ReferenceBus.require;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** A timeline as a list of timers in the order in which they were scheduled. */
final class ReferenceClock implements Subject.Clock {
    private final ReferenceBus bus;
    private final List<PlainAlarm> alarms = new ArrayList<>();
    private long now;
    /** All the ticks given, some of which are owed if an advance in step threw. */
    private long goal;

    private boolean stepping;
    private boolean hasFiredInStep;
    private boolean closed;

    ReferenceClock(ReferenceBus bus) {
        this.bus = bus;
    }

    @Override
    public Subject.Alarm schedule(Post post, long first, long period) {
        require(!closed && !bus.isClosed());
        PlainAlarm alarm = new PlainAlarm(post, now + first, period);
        alarm.waitsForNextAdvance = first == 0 && hasFiredInStep;
        alarms.add(alarm);
        return alarm;
    }

    @Override
    public void advance(long ticks) {
        begin(ticks);
        now = goal;
        while (fireNext()) {}
    }

    @Override
    public void advance(long ticks, Subject.Receiver inbox) {
        ((ReferenceInbox) inbox).checkIdle();
        require(!stepping);
        begin(ticks);
        stepping = true;
        try {
            inbox.drain(Integer.MAX_VALUE);
            while (fireNext()) {
                hasFiredInStep = true;
                inbox.drain(Integer.MAX_VALUE);
            }
            now = goal;
        } finally {
            stepping = false;
            hasFiredInStep = false;
        }
    }

    private void begin(long ticks) {
        require(!closed);
        goal += ticks;
        for (PlainAlarm alarm : alarms) {
            if (alarm.waitsForNextAdvance) {
                alarm.waitsForNextAdvance = false;
                alarm.deadline = now;
            }
        }
    }

    private boolean fireNext() {
        PlainAlarm first = alarms.stream()
                .filter(alarm -> alarm.deadline <= goal && !alarm.waitsForNextAdvance)
                .min(Comparator.comparingLong(alarm -> alarm.deadline))
                .orElse(null);
        if (first == null) {
            return false;
        }
        now = Math.max(now, first.deadline);
        bus.post(first.post, Subject.Via.POST);
        first.deadline += first.period;
        if (first.period == 0) {
            alarms.remove(first);
        }
        return true;
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public int cancelTarget(long target) {
        int before = alarms.size();
        alarms.removeIf(alarm -> Objects.equals(alarm.post.note().target(), target));
        return before - alarms.size();
    }

    @Override
    public int pending() {
        return alarms.size();
    }

    @Override
    public List<Subject.Timer> timers() {
        return alarms.stream()
                .map(alarm -> new Subject.Timer(alarm.post.note(), alarm.remaining(), alarm.period))
                .toList();
    }

    @Override
    public void copyTo(Subject.Clock other) {
        alarms.forEach(alarm -> other.schedule(alarm.post, alarm.remaining(), alarm.period));
    }

    @Override
    public void close() {
        closed = true;
        alarms.clear();
    }

    private final class PlainAlarm implements Subject.Alarm {
        final Post post;
        final long period;
        long deadline;
        boolean waitsForNextAdvance;

        PlainAlarm(Post post, long deadline, long period) {
            this.post = post;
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
