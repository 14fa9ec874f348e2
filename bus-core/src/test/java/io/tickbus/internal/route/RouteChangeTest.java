package io.tickbus.internal.route;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Ping;
import io.tickbus.internal.inbox.InboxCore;
import java.lang.reflect.Field;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A subscribing thread may be descheduled after it has stored its change and before it steps the version. */
class RouteChangeTest extends BusFixture {
    private static final int PINGS = 8;

    @Test
    void subscriberThatGotOneMessageGetsTheNextWhileItsChangeIsUnderWay() throws Exception {
        Inbox game = bus.openInbox("game");
        Routes routes = InboxCore.of(game).routes;
        Field version = field(Routes.class, "version");
        game.subscribe(Ping.TOPIC, 7, m -> {}); // so that pings for 7 go the long way, which looks up afresh
        game.subscribe(Ping.TOPIC, m -> {
            if (m.get(Ping.N) == 0) {
                // No user code runs between the store and the step, so this makes the whole change from the
                // version before it, and takes the last step back.
                long underWay = routes.version();
                version.setLong(routes, underWay - 1);
                game.subscribeAll(any -> heard.add(any.as(Ping.TOPIC).get(Ping.N)));
                version.setLong(routes, underWay);
            }
        });
        for (int n = 0; n < PINGS; n += 2) {
            ping(n);
            draft(n + 1).to(7).post();
        }
        version.setLong(routes, routes.version() | 1);
        assertThat(Routes.isChanging(routes.version())).isTrue();

        game.drain();
        routes.touch();
        ping(PINGS);
        game.drain();

        assertThat(heard).isNotEmpty().isEqualTo(Ping.range(PINGS + 1 - heard.size(), PINGS + 1));
    }

    @Test
    void versionTellsOfAChangeOnlyWhileItIsUnderWay() {
        Routes routes = new Routes(new Route.Bare());
        routes.change(new Stub(1, 7, 0, 0), true);
        Subscriber watching = new Subscriber(Reach.ENTITY, 1, 7, 1, m -> {}) {
            @Override
            public int priority() {
                heard.add(Routes.isChanging(routes.version()));
                return 0;
            }
        };

        for (boolean add : List.of(true, false)) {
            routes.change(watching, add);
            assertThat(Routes.isChanging(routes.version())).isFalse();
        }

        assertThat(heard).as("changing, when asked for its priority").containsOnly(true);
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
