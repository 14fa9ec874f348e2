/** A message bus for games and simulations. Start at {@link io.tickbus.Bus}. */
module io.tickbus {
    requires com.lmax.disruptor;
    requires org.agrona;
    requires static jdk.jfr;
    requires static org.jspecify;
    requires static com.google.errorprone.annotations;

    exports io.tickbus;
}
