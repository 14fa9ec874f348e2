package io.tickbus.internal.scope;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EpochsTest {
    @Property(tries = 200, seed = "1")
    void messageIsOfTheEpochThatWasNewestWhenItWasPosted(@ForAll long seed) {
        Random random = new Random(seed);
        Epochs epochs = new Epochs();
        List<Long> postedIn = new ArrayList<>();
        long begun = 0;
        int position = -1;

        for (int step = 0; step < 200; step++) {
            int choice = random.nextInt(6);
            if (choice == 0) {
                assertThat(epochs.begin(postedIn.size() - 1L)).isEqualTo(++begun);
            } else if (choice < 3) {
                postedIn.add(begun);
            } else if (position + 1 < postedIn.size()) {
                position++;
                assertThat(epochs.of(position)).isEqualTo(postedIn.get(position));
                assertThat(epochs.anyAhead()).isEqualTo(postedIn.get(position) < begun);
            }
        }
    }
}
