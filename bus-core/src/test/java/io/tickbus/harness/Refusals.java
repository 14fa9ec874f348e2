package io.tickbus.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Asserts that a call is refused in the right way, and that the error holds the given value and fix. */
public final class Refusals {
    private Refusals() {}

    public static void assertBadArgument(ThrowingCallable call, String... mentions) {
        assertRefused(IllegalArgumentException.class, call, mentions);
    }

    public static void assertMisuse(ThrowingCallable call, String... mentions) {
        assertRefused(IllegalStateException.class, call, mentions);
    }

    public static void assertNullRefused(ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(NullPointerException.class);
    }

    public static void assertOneBoundedLine(String text) {
        assertThat(text).isNotBlank().hasSizeLessThan(2_000).doesNotContainPattern("[\\p{Cc}\\p{Zl}\\p{Zp}]");
    }

    private static void assertRefused(Class<? extends Exception> type, ThrowingCallable call, String... mentions) {
        Throwable refusal = catchThrowable(call);
        assertThat(refusal).isExactlyInstanceOf(type);
        assertOneBoundedLine(refusal.getMessage());
        for (String mention : mentions) {
            assertThat(refusal.getMessage()).containsIgnoringCase(mention);
        }
    }
}
