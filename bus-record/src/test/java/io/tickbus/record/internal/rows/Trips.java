package io.tickbus.record.internal.rows;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.record.Codecs;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Takes objects to bytes and back. To read them as another class stands for a game that has changed. */
record Trips(ObjectCodec objects) {
    static final int MAX_BYTES = 4 << 20;
    static final Codecs NONE = Codecs.builder().build();
    static final Trips LATEST = of(2, NONE);
    static final Trips FIRST = of(1, NONE);

    static Trips of(int version, Codecs codecs) {
        return new Trips(new ObjectCodec(version, codecs, MAX_BYTES));
    }

    static Trips of(Codecs.Builder codecs) {
        return of(2, codecs.build());
    }

    byte[] write(Object value) throws CodecException {
        return write(value, value.getClass());
    }

    byte[] write(Object value, Class<?> type) throws CodecException {
        return objects.encode(value, type, "it");
    }

    <T> T read(byte[] bytes, Class<T> type) throws CodecException {
        return type.cast(objects.decode(bytes, 0, bytes.length, type, "it"));
    }

    boolean matches(Object live, byte[] bytes, Class<?> type) throws CodecException {
        return objects.matches(live, bytes, 0, bytes.length, type, "it");
    }

    <T> T readAs(Object value, Class<T> type) throws CodecException {
        return read(write(value), type);
    }

    /** Returns the copy, having checked that it is what the value was. */
    @SuppressWarnings("unchecked") // of the value's own class
    <T> T comesBack(T value) throws CodecException {
        T back = (T) readAs(value, value.getClass());
        assertThat(Portrait.of(back)).isEqualTo(Portrait.of(value));
        return back;
    }

    static List<String> warningsOf(Callable<?> action) throws Exception {
        List<String> warnings = new ArrayList<>();
        Handler handler = new Handler() {
            @Override
            public void publish(LogRecord entry) {
                warnings.add(entry.getLevel() + " " + entry.getMessage());
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        Logger log = Logger.getLogger("io.tickbus.record");
        log.addHandler(handler);
        log.setUseParentHandlers(false);
        try {
            action.call();
        } finally {
            log.removeHandler(handler);
            log.setUseParentHandlers(true);
        }
        return warnings;
    }
}
