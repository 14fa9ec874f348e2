package io.tickbus.internal.route;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** A roster behaves as a sorted list that is copied on each change. */
class RosterTest {
    private static final Comparator<Subscriber> CALLING_ORDER =
            Comparator.comparingInt(Subscriber::priority).reversed().thenComparingLong(each -> each.serial);

    @Property(tries = 40, seed = "1")
    void holdsWhatASortedListHolds(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 2_500) int size,
            @ForAll @IntRange(min = 1, max = 50) int priorities) {
        Random random = new Random(seed);
        List<Subscriber> all = IntStream.range(0, size)
                .<Subscriber>mapToObj(i -> new Stub(1, 7, random.nextInt(priorities), i))
                .toList();
        TreeSet<Subscriber> expected = new TreeSet<>(CALLING_ORDER);
        Roster roster = null;

        // It fills, churns, and all but empties.
        for (int addsInTen : List.of(10, 5, 0)) {
            Roster before = roster;
            List<Subscriber> wasThere = List.copyOf(expected);
            for (int i = 0; i < 3 * size; i++) {
                Subscriber subscriber = all.get(random.nextInt(size));
                boolean add = random.nextInt(10) < addsInTen;
                Roster changed = Roster.change(roster, subscriber, add);
                assertThat(changed != roster)
                        .as("changed")
                        .isEqualTo(add ? expected.add(subscriber) : expected.remove(subscriber));
                roster = changed;
            }
            assertThat(listOf(roster)).isEqualTo(List.copyOf(expected));
            assertThat(listOf(before)).as("an earlier roster").isEqualTo(wasThere);
            for (int i = 0; i < 50; i++) {
                Subscriber previous = all.get(random.nextInt(size));
                assertThat(Roster.rankAfter(roster, previous))
                        .isEqualTo(expected.headSet(previous, true).size());
            }
        }
        for (Subscriber subscriber : expected) {
            roster = Roster.change(roster, subscriber, false);
        }
        assertThat(roster).isNull();
    }

    @Test
    void lastOneLeftIsItsOwnRosterAgain() {
        Subscriber first = new Stub(1, 7, Integer.MAX_VALUE, 0);
        Subscriber second = new Stub(1, 7, Integer.MIN_VALUE, 1);
        Roster both = Roster.change(Roster.change(null, second, true), first, true);

        assertThat(listOf(both)).containsExactly(first, second);
        assertThat(Roster.change(both, first, false)).isSameAs(second);
    }

    private static List<Subscriber> listOf(Roster roster) {
        assertThat(Roster.at(roster, Roster.sizeOf(roster))).isNull();
        return IntStream.range(0, Roster.sizeOf(roster))
                .mapToObj(rank -> Roster.at(roster, rank))
                .toList();
    }
}
