package io.tickbus.aeron;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a test over shared memory and over loopback UDP. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@EnumSource(Way.class)
@interface OnBothWays {}
