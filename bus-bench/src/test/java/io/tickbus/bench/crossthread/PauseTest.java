package io.tickbus.bench.crossthread;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PauseTest {
    @ParameterizedTest
    @ValueSource(strings = {"FULL_BATCH", "STAND_BACK_NANOS"})
    void thePeersPauseAsAWorkerDoes(String constant) throws ReflectiveOperationException {
        Field workers = Class.forName("io.tickbus.internal.inbox.Idler").getDeclaredField(constant);
        workers.setAccessible(true);

        assertThat(Pause.class.getDeclaredField(constant).get(null))
                .as("Pause.%s, which must follow the worker's for the comparison to be fair", constant)
                .isEqualTo(workers.get(null));
    }
}
