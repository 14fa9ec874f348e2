/** Mirrors topics between buses in other processes and on other machines. Start at {@link io.tickbus.aeron.Bridge}. */
@SuppressWarnings("requires-transitive-automatic") // Aeron has no descriptor, and its client shows in the builder
module io.tickbus.aeron {
    requires transitive io.tickbus;
    requires transitive io.aeron.client;
    requires io.aeron.driver;
    requires transitive io.tickbus.record;
    requires org.agrona;
    requires static org.jspecify;
    requires static com.google.errorprone.annotations;

    exports io.tickbus.aeron;
}
