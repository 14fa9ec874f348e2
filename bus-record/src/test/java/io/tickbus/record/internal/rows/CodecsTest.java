package io.tickbus.record.internal.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.utils.OrderedMap;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.tickbus.Topic;
import io.tickbus.record.Codecs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

// What games carry, and only reflection reads.
@SuppressWarnings({"ArrayRecordComponent", "UnusedVariable", "SameNameButDifferent"})
class CodecsTest {
    interface Target {}

    interface Burning {}

    /** It could not be stored by its fields. */
    static class Entity implements Target {
        final long id;
        final Entity self = this;

        Entity(long id) {
            this.id = id;
        }
    }

    static final class Player extends Entity {
        Player(long id) {
            super(id);
        }
    }

    static final class Torch extends Entity implements Burning {
        Torch() {
            super(9);
        }
    }

    record Hit(
            Entity by, Player player, Target target, Object any, Entity[] all, OrderedMap<Entity, Set<Entity>> foes) {}

    record Aim(List<Entity> at) {}

    record Weapon(String name) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Annotated(Weapon weapon) {}

    sealed interface Step {}

    interface Walk {
        record Done(int steps) implements Step {}
    }

    interface Fly {
        record Done(int steps) implements Step {}
    }

    sealed interface News {}

    record Born(int id) implements News {}

    record Feed(List<News> news) {}

    private final Map<Long, Entity> world = new HashMap<>();
    private final List<Long> resolved = new ArrayList<>();
    private final Codecs.Builder byId = Codecs.builder().as(Entity.class, long.class, entity -> entity.id, id -> {
        resolved.add(id);
        return world.get(id);
    });

    private <E extends Entity> E spawn(E entity) {
        world.put(entity.id, entity);
        return entity;
    }

    @Test
    void aStandInIsStoredWhereverTheTypeOrASubclassOccurs() throws CodecException {
        Entity orc = spawn(new Entity(1));
        Player ada = spawn(new Player(2));
        OrderedMap<Entity, Set<Entity>> foes = new OrderedMap<>();
        foes.put(orc, Set.of(ada));

        Hit back = Trips.of(byId).readAs(new Hit(ada, ada, orc, ada, new Entity[] {orc}, foes), Hit.class);

        assertThat(List.of(back.by, back.player, back.any))
                .allSatisfy(each -> assertThat(each).isSameAs(ada));
        assertThat(List.of(back.target, back.all[0]))
                .allSatisfy(each -> assertThat(each).isSameAs(orc));
        assertThat(back.foes.get(orc)).containsExactly(ada);
        assertThat(Trips.of(byId).readAs(ada, Player.class)).isSameAs(ada);
    }

    @Test
    void onlyReadingResolvesAStandIn() throws CodecException {
        Trips trips = Trips.of(byId);
        Aim aim = new Aim(List.of(new Entity(7)));

        byte[] bytes = trips.write(aim);

        assertThat(trips.matches(new Aim(List.of(new Entity(7))), bytes, Aim.class))
                .isTrue();
        assertThat(trips.matches(new Aim(List.of(new Entity(8))), bytes, Aim.class))
                .isFalse();
        assertThat(trips.objects().hash(aim, Aim.class, "it")).isNotZero();
        assertThat(resolved).isEmpty();
        assertThatThrownBy(() -> trips.read(bytes, Aim.class))
                .isInstanceOf(Unresolved.class)
                .hasMessageContainingAll("at at[0]", "returned null for 7", "placeholder");
        Entity later = spawn(new Entity(7));
        assertThat(trips.read(bytes, Aim.class).at).containsExactly(later);
    }

    @Test
    void theMostSpecificRuleHoldsAndATieIsRefused() throws CodecException {
        Player ada = new Player(2);
        Trips trips = Trips.of(byId.as(Player.class, String.class, player -> "ada", name -> ada)
                .as(Burning.class, Integer.class, any -> 0, any -> new Torch()));

        assertThat(trips.readAs(new Aim(List.of(ada)), Aim.class).at).containsExactly(ada);
        assertThat(resolved).isEmpty();
        assertThatThrownBy(() -> trips.write(new Aim(List.of(new Torch()))))
                .hasMessageContainingAll("Burning", "Entity");
    }

    @Test
    void aFunctionThatThrowsCostsOnlyThatObject() throws CodecException {
        IllegalStateException bug = new IllegalStateException("no such weapon");
        Trips throwing =
                Trips.of(Codecs.builder().as(Weapon.class, String.class, weapon -> weapon.name.substring(1), name -> {
                    throw bug;
                }));

        assertThatThrownBy(() -> throwing.write(new Weapon(""))).hasCauseInstanceOf(IndexOutOfBoundsException.class);
        byte[] bytes = throwing.write(new Weapon("axe"));
        assertThatThrownBy(() -> throwing.read(bytes, Weapon.class))
                .isInstanceOf(Unresolved.class)
                .hasCause(bug);
    }

    @Test
    void aStandInNeedsItsRuleAndTheRightClass() throws CodecException {
        byte[] bytes = Trips.of(byId).write(new Player(3));
        spawn(new Entity(3));

        assertThatThrownBy(() -> Trips.LATEST.read(bytes, Player.class)).hasMessageContaining("Codecs.Builder.as");
        assertThatThrownBy(() -> Trips.of(byId).read(bytes, Player.class)).hasMessageContaining("does not fit");
    }

    @Test
    void whatWasStoredByItsFieldsIsStillReadOnceItHasAStandIn() throws CodecException {
        Codecs codecs = Codecs.builder()
                .as(Weapon.class, String.class, Weapon::name, Weapon::new)
                .build();

        for (int version = 1; version <= 2; version++) {
            byte[] bytes = Trips.of(version, Trips.NONE).write(new Weapon("axe"));
            assertThat(Trips.of(version, codecs).read(bytes, Weapon.class).name).isEqualTo("axe");
        }
    }

    @Test
    void jacksonDoesNotCopyWhatIsToBeAReference() {
        Trips trips = Trips.of(Codecs.builder().as(Weapon.class, String.class, Weapon::name, Weapon::new));

        assertThatThrownBy(() -> trips.write(new Annotated(new Weapon("axe")))).hasMessageContaining("annotations");
    }

    @Test
    void subtypesWithOneSimpleNameAreToldApart() throws CodecException {
        for (Step step : List.of(new Walk.Done(1), new Fly.Done(1))) {
            assertThat(Trips.LATEST.read(Trips.LATEST.write(step, Step.class), Step.class))
                    .isEqualTo(step);
        }
    }

    @Test
    void aBoundNameReplacesTheClassesAndBothAreRead() throws CodecException {
        Feed feed = new Feed(List.of(new Born(1)));
        byte[] before = Trips.of(2, Trips.NONE).write(feed);

        Topic<Born> topic = Topic.bind("codecs.born", Born.class);

        Trips trips = Trips.of(2, Trips.NONE);
        assertThat(StoredValues.toJson(2, trips.write(feed)))
                .isEqualTo("{\"news\":[{\"@type\":\"codecs.born\",\"id\":1}]}");
        assertThat(trips.read(before, Feed.class)).isEqualTo(feed);
        TopicSchema bound = TopicSchema.of(topic);
        TopicSchema old = TopicSchema.of(topic, 1);
        assertThat(List.of(bound.columns().get(0).type(), old.columns().get(0).type()))
                .containsExactly("codecs.born", "Born");
        bound.checkReadableAs(old);
        old.checkReadableAs(bound);
    }

    @Test
    void theBuilderRefusesRulesThatCannotWork() {
        Target lambdaLike = new Target() {};

        assertThatThrownBy(() -> byId.as(Entity.class, String.class, entity -> "", name -> null))
                .hasMessageContaining("has a stand-in already");
        assertThatThrownBy(() -> byId.as(Target.class, Player.class, target -> null, player -> player))
                .hasMessageContaining("is itself a");
        assertThatThrownBy(() -> byId.subtypes(Target.class, lambdaLike.getClass()))
                .hasMessageContaining("named class");
    }

    @Test
    void laterRulesDoNotChangeWhatWasBuilt() {
        Codecs.Builder builder = Codecs.builder();
        Trips early = Trips.of(builder);

        builder.as(Entity.class, Long.class, entity -> entity.id, world::get);

        assertThatThrownBy(() -> early.write(new Entity(1))).hasMessageContaining("holds itself");
    }
}
