package io.tickbus.internal.classes;

/** The event classes that this package's tests share. None is ever bound. */
final class Events {
    private Events() {}

    sealed interface Unit permits Spawned, Harm, Mood, Order {}

    sealed interface Harm extends Unit permits Hurt, Died {}

    sealed interface Loud permits Died, Thunder {}

    record Spawned(int id) implements Unit {}

    record Hurt(int amount) implements Harm {}

    record Died(String name) implements Harm, Loud {}

    record Thunder() implements Loud {}

    enum Mood implements Unit {
        CALM {
            @Override
            int speed() {
                return 1;
            }
        },
        ANGRY {
            @Override
            int speed() {
                return 2;
            }
        };

        abstract int speed();
    }

    /** Sealed, and has instances of its own. */
    static sealed class Order implements Unit permits March {}

    static non-sealed class March extends Order {}

    static final class ForcedMarch extends March {}

    interface Open {}

    abstract static class Base {}

    static final class Veto {
        boolean cancelled;
    }
}
