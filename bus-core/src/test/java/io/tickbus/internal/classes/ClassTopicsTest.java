package io.tickbus.internal.classes;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Refusals.assertMisuse;
import static io.tickbus.harness.Refusals.assertNullRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Topic;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Ping;
import io.tickbus.internal.classes.Events.Base;
import io.tickbus.internal.classes.Events.Died;
import io.tickbus.internal.classes.Events.Harm;
import io.tickbus.internal.classes.Events.Hurt;
import io.tickbus.internal.classes.Events.Loud;
import io.tickbus.internal.classes.Events.March;
import io.tickbus.internal.classes.Events.Mood;
import io.tickbus.internal.classes.Events.Open;
import io.tickbus.internal.classes.Events.Order;
import io.tickbus.internal.classes.Events.Spawned;
import io.tickbus.internal.classes.Events.Thunder;
import io.tickbus.internal.classes.Events.Unit;
import io.tickbus.internal.spi.Internals;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Which topic a class has, and which classes can have none. */
class ClassTopicsTest extends BusFixture {
    @Test
    void classHasTheValueTopicOfItsName() {
        Topic<Died> topic = Topic.of(Died.class);

        assertThat(topic.name()).isEqualTo("io.tickbus.internal.classes.Events$Died");
        assertThat(topic.valueType()).contains(Died.class);
        assertThat(topic).isSameAs(Topic.of(Died.class)).isSameAs(Topic.of(Died.class.getName(), Died.class));
    }

    @Test
    void primitiveCountsAsItsWrapperAndAConstantWithABodyAsItsEnum() {
        assertThat(Topic.of(int.class)).isSameAs(Topic.of(Integer.class));
        Object constant = Mood.CALM;
        assertThat((Object) Topic.of(constant.getClass())).isSameAs(Topic.of(Mood.class));
        assertThat(Topic.of(int[].class).valueType()).contains(int[].class);
    }

    @Test
    void boundNameIsTheTopicOfEveryLaterUse() {
        record Looted() {}
        assertThat(Internals.get().boundName(Looted.class)).isNull();

        Topic<Looted> topic = Topic.bind("classes.looted", Looted.class);

        assertThat(topic.name())
                .isEqualTo("classes.looted")
                .isEqualTo(Internals.get().boundName(Looted.class));
        assertThat(Topic.of(Looted.class)).isSameAs(topic);
        assertThat(Topic.bind("classes.looted", Looted.class)).isSameAs(topic);
        assertThat(Topic.find(Looted.class.getName())).isEmpty();
    }

    @Test
    void bindingJoinsAValueTopicThatTheGameHasAlready() {
        record Said() {}
        Topic<Said> old = Topic.of("classes.said", Said.class);

        assertThat(Topic.bind("classes.said", Said.class)).isSameAs(old);
    }

    record SelfBound() {
        static final Topic<SelfBound> TOPIC = Topic.bind("classes.self", SelfBound.class);
    }

    @Test
    void classMayBindItselfInAConstantThatNobodyHasRead() {
        assertThat(Topic.of(SelfBound.class).name()).isEqualTo("classes.self");
        assertThat(SelfBound.TOPIC).isSameAs(Topic.of(SelfBound.class));
    }

    @Test
    void bindingAfterTheFirstUseIsRefusedAndDeclaresNothing() {
        record Late() {}
        bus.post(new Late());

        assertMisuse(() -> Topic.bind("classes.late", Late.class), "Late", "classes.late", "before its first use");
        assertThat(Topic.find("classes.late")).isEmpty();
        assertThat(Internals.get().boundName(Late.class)).isNull();
    }

    @Test
    void classHasOneNameAndANameOneClass() {
        record First() {}
        record Second() {}
        Topic.bind("classes.first", First.class);

        assertBadArgument(() -> Topic.bind("classes.other", First.class), "classes.first", "one name");
        assertBadArgument(() -> Topic.bind("classes.first", Second.class), "First", "Second", "rename");
        assertBadArgument(() -> Topic.bind(Ping.TOPIC.name(), Second.class), "Topic.named");
        assertBadArgument(() -> Topic.bind(" ", Second.class), "blank");

        assertThat(Topic.bind("classes.second", Second.class)).isSameAs(Topic.of(Second.class));
    }

    @Test
    void familyHasEachConcreteClassOnceToAnyDepth() {
        assertThat(typesOf(Topic.family(Unit.class)))
                .containsExactly(Spawned.class, Hurt.class, Died.class, Mood.class, Order.class, March.class);
        assertThat(typesOf(Topic.family(Harm.class, Loud.class, Hurt.class, String.class)))
                .containsExactly(Hurt.class, Died.class, Thunder.class, String.class);
        assertThat(Topic.family()).isEmpty();
    }

    sealed interface Leaky permits Tight, Hole {}

    record Tight() implements Leaky {}

    non-sealed interface Hole extends Leaky {}

    @Test
    void familyWithAnOpenMemberIsRefusedAndDeclaresNothing() {
        assertBadArgument(() -> Topic.family(Leaky.class), "Hole", "Leaky", "seal it");
        assertBadArgument(() -> Topic.family(Tight.class, Open.class), "Open", "JVM target 17", "PermittedSubclasses");
        assertBadArgument(() -> Topic.family(Base.class), "abstract class", "Base", "seal it");

        assertThat(Topic.find(Tight.class.getName())).isEmpty();
    }

    @Test
    void abstractTypeHasNoTopic() {
        for (Class<?> type : List.of(Open.class, Base.class, Unit.class, Enum.class, Record.class)) {
            assertBadArgument(() -> Topic.of(type), type.getName(), "Topic.family");
            assertBadArgument(() -> Topic.bind("classes.abstract", type), type.getName(), "Topic.family");
        }
        assertBadArgument(() -> Topic.of(Object.class), "subscribeAll");
        assertBadArgument(() -> Topic.of(void.class), "Topic.named");
    }

    @Test
    void whatIsPostedOnlyByASlipIsRefusedWithTheCure() {
        Supplier<Died> lambda = () -> new Died("orc");
        Object topic = Chat.TOPIC;
        Object proxy = Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Open.class}, (p, m, a) -> 0);
        Object message = Internals.get().toMessage(draft(1));

        for (int again = 0; again < 2; again++) {
            assertBadArgument(() -> bus.post(bus.begin(new Died("orc")).to(7)), "Draft", ".post()");
            assertBadArgument(() -> bus.post(Died.class), "Class", "post an instance");
            assertBadArgument(() -> bus.post(lambda), "lambda", "named class");
            assertBadArgument(() -> bus.post(new March() {}), "anonymous", "named class");
            assertBadArgument(() -> bus.post(proxy), "proxy", "named class");
            assertBadArgument(() -> bus.post(topic), "Topic<?>");
            assertBadArgument(() -> bus.post(message), "beginCopy");
            assertBadArgument(() -> bus.post(Ping.N), "set(field, value)");
            assertBadArgument(() -> bus.begin(lambda).post(), "lambda");
        }
        assertThat(bus.stats().posted()).isZero();
    }

    @Test
    void nullIsRefused() {
        assertNullRefused(() -> Topic.of(null));
        assertNullRefused(() -> Topic.bind(null, Died.class));
        assertNullRefused(() -> Topic.bind("classes.null", null));
        assertNullRefused(() -> Topic.family((Class<?>[]) null));
        assertNullRefused(() -> Topic.family(Died.class, null));
        assertNullRefused(() -> bus.post((Object) null));
        assertNullRefused(() -> bus.begin((Died) null).post());
    }

    private static List<Class<?>> typesOf(Topic<?>[] topics) {
        return Arrays.stream(topics)
                .<Class<?>>map(topic -> topic.valueType().orElseThrow())
                .toList();
    }
}
