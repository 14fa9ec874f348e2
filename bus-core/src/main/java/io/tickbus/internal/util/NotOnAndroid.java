package io.tickbus.internal.util;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Exempts code from the build's check against Android's API. Something must catch its {@link LinkageError}.
 *
 * <p>Android 13 (API 33) lacks four things that the bus uses: hidden classes, {@code System.Logger}, Flight Recorder,
 * and the list of a sealed type's classes. {@code LeanRuntimeTest} reaches the fallback for each.
 *
 * <p>Going back to API 26 would take Disruptor 3.4.4, since version 4 uses {@code VarHandle}s. That would be for
 * Android only, because JDK 25 warns of its use of {@code sun.misc.Unsafe}. These would still be missing:
 *
 * <ul>
 *   <li>{@code VarHandle.acquireFence} and {@code fullFence}. API 26 has no public fence, so each protocol would have
 *       to be rebuilt on volatile fields and checked again, or use {@code sun.misc.Unsafe}, which the JDK is removing.
 *   <li>{@code Thread.onSpinWait}, which would take a guarded call, and idle strategies of our own in place of two of
 *       Agrona's.
 *   <li>{@code Collectors.toUnmodifiableList}, {@code TimeUnit.convert(Duration)} and {@code InputStream.readAllBytes},
 *       which would take a few lines.
 * </ul>
 *
 * <p>This lists the calls, along with some such as {@code List.of} that Android's compiler supplies:
 *
 * <pre>./mvnw -Dquick -pl bus-core compile animal-sniffer:check -Dandroid.api=26</pre>
 */
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface NotOnAndroid {}
