/** A message bus for games and simulations. Start at {@link io.tickbus.Bus}. */
@SuppressWarnings("module") // the modules that it exports to are built after it
module io.tickbus {
    requires com.lmax.disruptor;
    requires org.agrona;
    requires static jdk.jfr;
    requires static org.jspecify;
    requires static com.google.errorprone.annotations;

    exports io.tickbus;
    exports io.tickbus.internal.spi to
            io.tickbus.record,
            io.tickbus.aeron;
    exports io.tickbus.internal.util to
            io.tickbus.record,
            io.tickbus.aeron;
}
