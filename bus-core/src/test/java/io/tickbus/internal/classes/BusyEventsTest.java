package io.tickbus.internal.classes;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Topic;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Generation;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Watchlist;
import io.tickbus.internal.classes.Events.Hurt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A busy event class has a way of its own through the ring and to its handlers, which must not show. */
class BusyEventsTest extends BusFixture {
    private static final int WARMING = -1;

    private final Inbox main = bus.openInbox("main");
    private final Watchlist watchlist = new Watchlist();
    private final List<Scope> scopes = new ArrayList<>();
    private final List<Boolean> generated = new ArrayList<>();

    private interface Mischief {
        void by(int handler, Hurt hurt) throws Exception;
    }

    /** Each handler has a scope of its own, and notes "HANDLER:AMOUNT". */
    private void listenUntilBusy(int handlers, Mischief mischief) {
        for (int i = 0; i < handlers; i++) {
            int handler = i;
            scopes.add(main.newScope());
            scopes.get(i).on(Hurt.class, hurt -> {
                if (hurt.amount() != WARMING) {
                    generated.add(Generation.caller().isPresent());
                    heard.add(handler + ":" + hurt.amount());
                    mischief.by(handler, hurt);
                }
            });
        }
        for (int i = 0; i < 2 * Generation.BUSY_AFTER; i++) {
            bus.post(new Hurt(WARMING));
            main.drain();
        }
    }

    private void play(int... amounts) {
        IntStream.of(amounts).forEach(amount -> bus.post(watchlist.watch("event " + amount, new Hurt(amount))));
        main.drain();
        assertThat(generated).first().isEqualTo(Generation.BUSY_AFTER > 0);
    }

    private static List<String> calls(int from, int to, int amount) {
        return IntStream.range(from, to).mapToObj(i -> i + ":" + amount).toList();
    }

    @SafeVarargs
    private void assertHeard(List<String>... parts) {
        List<Object> expected = new ArrayList<>();
        for (List<String> part : parts) {
            expected.addAll(part);
        }
        assertThat(heard).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 6, 7, 9})
    void everyHandlerIsCalledOnceInOrderAndTheEventIsLetGo(int handlers) {
        listenUntilBusy(handlers, (handler, hurt) -> {});

        play(1, 2);
        bus.begin(new Hurt(3)).dispatch(main);
        bus.begin(new Hurt(4)).to(7).retain().post();
        bus.post(watchlist.watch("before a plain message", new Hurt(5)));
        ping(0);
        main.drain();

        assertThat(heard)
                .isEqualTo(IntStream.rangeClosed(1, 5)
                        .boxed()
                        .flatMap(amount -> calls(0, handlers, amount).stream())
                        .toList());
        watchlist.assertAllCollected();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 7})
    void failureNamesItsEventAndTheOtherHandlersStillGetIt(int culprit) {
        listenUntilBusy(8, (handler, hurt) -> {
            if (handler == culprit && hurt.amount() == 1) {
                throw new IOException("no armour");
            }
        });

        play(1, 2);

        assertHeard(calls(0, 8, 1), calls(0, 8, 2));
        assertThat(takeFailures()).singleElement().asString().contains("Hurt[amount=1]");
    }

    @Test
    void scopeThatIsPausedInTheMiddleOfAnEventKeepsThatEvent() {
        listenUntilBusy(3, (handler, hurt) -> {
            if (handler == 0 && hurt.amount() == 1) {
                scopes.get(2).pause();
            }
        });

        play(1, 2);
        scopes.get(2).resume();
        main.drain();

        assertHeard(calls(0, 2, 1), calls(0, 2, 2), List.of("2:1", "2:2"));
    }

    @Test
    void handlerThatIsClosedInTheMiddleOfAnEventMissesIt() {
        listenUntilBusy(3, (handler, hurt) -> scopes.get(1).close());

        play(1, 2);

        assertThat(heard).containsExactly("0:1", "2:1", "0:2", "2:2");
        watchlist.assertAllCollected();
    }

    @Test
    void ordinarySubscriptionThatJoinsGetsWholeMessages() {
        listenUntilBusy(1, (handler, hurt) -> {});
        play(1);

        main.subscribe(Topic.of(Hurt.class), m -> heard.add(m.value()));
        play(2);

        assertThat(heard).containsExactly("0:1", "0:2", new Hurt(2));
    }

    @Test
    void eventThatNoInboxIsOpenForIsLetGoAtOnce() {
        main.close();

        bus.post(watchlist.watch("event", new Hurt(1)));

        watchlist.assertAllCollected();
    }

    @Test
    void objectsAreKeptForTheSlowestInboxAndThenLetGoAcrossLapsAndGrowth() {
        Inbox slow = bus.openInbox("slow");
        slow.on(Hurt.class, hurt -> heard.add(hurt.amount()));
        IntConsumer post = n -> {
            bus.post(watchlist.watch("event " + n, new Hurt(n)));
            if (n % 97 == 0) {
                draft(n).to(n).retain().post();
            }
            draft(n).set(Ping.CARGO, watchlist.watch("cargo " + n, new Object()))
                    .post();
        };

        for (int n = 0; n < 2_000; n++) {
            post.accept(n);
            main.drain();
            if (n < 300 ? n % 13 == 0 : n % 500 == 0) {
                slow.drain();
            }
        }
        slow.drain();

        assertThat(heard).isEqualTo(upTo(2_000));
        assertThat(bus.stats().growths()).isPositive();
        assertThat(bus.retained(Ping.TOPIC)).hasSize(21);
        watchlist.assertAllCollected();
    }
}
