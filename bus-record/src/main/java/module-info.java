/** Records a game, replays it exactly, and saves it. */
@SuppressWarnings("module") // the bridge is built after this module
module io.tickbus.record {
    requires transitive io.tickbus;
    requires tools.jackson.databind;
    requires tools.jackson.dataformat.cbor;
    requires static org.jspecify;
    requires static com.google.errorprone.annotations;

    exports io.tickbus.record.internal.codec to
            io.tickbus.aeron;
}
