package io.tickbus.internal.util;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Exempts code from the build's check against Android's API. Something must catch its {@link LinkageError}. */
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface NotOnAndroid {}
