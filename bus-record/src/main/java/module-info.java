/** Records a game, replays it exactly, and saves it. Start at {@link io.tickbus.record.Recorder}. */
@SuppressWarnings("module") // the bridge is built after this module
module io.tickbus.record {
    requires transitive io.tickbus;
    requires tools.jackson.databind;
    requires tools.jackson.dataformat.cbor;
    requires jdk.unsupported; // to make an object whose class has no empty constructor
    requires static info.picocli;
    requires static org.jspecify;
    requires static com.google.errorprone.annotations;

    exports io.tickbus.record;
    exports io.tickbus.record.internal.rows to
            io.tickbus.aeron;

    // For the sample that warms it up.
    opens io.tickbus.record.internal.codec to
            tools.jackson.databind;
}
