package io.tickbus.bench.suite;

import java.util.function.Predicate;

/**
 * What a run spends its time on. Each wanted case takes turns in one JVM if its workload can, and gets JMH's forks if not.
 *
 * @param repeated the wanted cases that take turns in further JVMs, up to {@code jvms} in all
 * @param forkedToo the cases that get JMH's forks although they take turns
 */
record Schedule(Predicate<Case> wanted, Predicate<Case> repeated, int jvms, Predicate<Case> forkedToo) {
    boolean isForked(Case id) {
        return wanted.test(id) && (!id.section().takesTurns() || forkedToo.test(id));
    }
}
